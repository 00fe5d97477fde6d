-- One row per version that has terms to look up, with a key that versions with the same terms share.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('version_key', ref('int_dlme__versions')) }}",
) }}
{% set term = "concat_ws(' ', terms_digest, found.field, role, language, position, value, details)" %}

with pending as (
    select * from {{ ref('int_dlme__versions') }}
    {% if is_incremental() %}
        where {{ chosen_condition() }} and version_key not in (select held.version_key from {{ this }} as held)
    {% endif %}
)

select
    pending.version_key,
    -- A sum is the same in whatever order the rows are read.
    {{ text_key("concat('', sum(" ~ text_key(term) ~ "))") }} as term_set_key
from pending
inner join {{ ref('int_dlme__rule_values') }} as found on pending.version_key = found.version_key
where found.role in ('term', 'wording')
group by pending.version_key
