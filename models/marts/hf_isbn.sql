-- One row per volume and ISBN.
{{ config(materialized='incremental', unique_key='htid') }}

{{ identifier_rows('isbn') }}
