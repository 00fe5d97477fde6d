"""Fetch a collection from its provider, and store its records in staging."""
