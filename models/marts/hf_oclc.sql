-- One row per volume and OCLC number.
{{ config(materialized='incremental', unique_key='htid') }}

{{ identifier_rows('oclc_num') }}
