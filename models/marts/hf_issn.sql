-- One row per volume and ISSN.
{{ config(materialized='incremental', unique_key='htid') }}

{{ identifier_rows('issn') }}
