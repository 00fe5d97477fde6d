-- One row per volume and record number in its library's own catalogue.
{{ config(materialized='incremental', unique_key='htid') }}

{{ identifier_rows('source_bib_num') }}
