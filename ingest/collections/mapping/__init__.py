"""Mappings: YAML files of rules that turn a harvested record into the DLME profile's values."""
