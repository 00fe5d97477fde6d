-- One row per version and term that could not be looked up or read. They are few among many values.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('version_key', ref('int_dlme__versions')) }}",
) }}

with pending as (
    select * from {{ ref('int_dlme__versions') }}
    {% if is_incremental() %}
        where {{ chosen_condition() }} and version_key not in (select held.version_key from {{ this }} as held)
    {% endif %}
)

{% for step, values in [['rules', ref('int_dlme__rule_values')], ['terms', ref('int_dlme__term_values')]] %}
    select
        pending.version_key,
        found.field,
        '{{ step }}' as step,
        found.position,
        left(found.details, 255) as vocabulary,
        left(found.value, 255) as term
    from pending
    inner join {{ values }} as found on pending.version_key = found.version_key
    where found.role = 'unknown'
    {{ 'union all' if not loop.last }}
{% endfor %}
