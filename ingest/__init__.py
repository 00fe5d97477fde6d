"""Land library metadata in a staging schema, for dbt to build on."""
