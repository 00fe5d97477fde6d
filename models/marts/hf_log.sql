-- One row per published file. When this run's tests have passed, the hook publish_loads adds its files.
-- depends_on: {{ ref('int_volumes__pending') }}
{{ config(materialized='incremental') }}

select * from {{ ref('int_loads__published') }}
{% if is_incremental() %}
    where load_id not in (select logged.load_id from {{ this }} as logged)
{% endif %}
