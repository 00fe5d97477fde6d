-- One row per set of translation maps, map, term and value: the seeds, under the user's overrides.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('terms_digest', source('collections', 'mappings')) }}",
) }}

with pending as (
    select distinct terms_digest from {{ source('collections', 'mappings') }}
    {% if is_incremental() %}
        where terms_digest not in (select held.terms_digest from {{ this }} as held)
    {% endif %}
),

ours as (
    select map_name, replace(term, 'ı', 'i') as term, value from {{ ref('dlme_term_maps') }}
    {% for map_name, term, value in [
        ['vocabulary', 'lower(english)', 'english'],
        ['vocabulary', 'arabic', 'english'],
        ['vocabulary', "concat('=', english)", 'english'],
        ["concat(vocabulary, '_arabic')", 'lower(english)', 'arabic'],
    ] %}
        union
        select {{ map_name }}, {{ term }}, {{ value }} from {{ ref('dlme_vocabulary') }}
    {% endfor %}
),

theirs as (
    select terms_digest, map_name, term, position, value, value_key from {{ source('collections', 'terms') }}
    where terms_digest in (select pending.terms_digest from pending)
)

select terms_digest, map_name, term, position, value, value_key from theirs

union all

select
    pending.terms_digest,
    ours.map_name,
    ours.term,
    row_number() over (partition by pending.terms_digest, ours.map_name, ours.term order by ours.value) as position,
    ours.value,
    lower(ours.value) as value_key
from pending
cross join ours
left join theirs
    on pending.terms_digest = theirs.terms_digest and ours.map_name = theirs.map_name and ours.term = theirs.term
where theirs.term is null
