-- One row per version and thing that its mapping's rules gave.
{{ config(materialized='incremental', incremental_strategy='keep_current', unique_key='version_key') }}

with pending as (
    {{ pending_versions() }}
),

found as (
    {{ rule_values('pending') }}
)

select
    version_key,
    field,
    role,
    language,
    position,
    value,
    details
from found
