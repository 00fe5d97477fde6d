"""Choose the volumes of an export: by identifier, one copy of each, or a sample."""
