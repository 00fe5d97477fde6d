-- One row per volume and LCCN.
{{ config(materialized='incremental', unique_key='htid') }}

{{ identifier_rows('lccn') }}
