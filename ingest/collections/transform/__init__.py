"""Run mappings through dbt, and turn the result into DLME's NDJSON, checks and reports."""
