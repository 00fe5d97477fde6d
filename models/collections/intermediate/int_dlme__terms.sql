-- One row per set of translation maps, map, term and value: the seeds, under the user's overrides.
{{ config(materialized='incremental', incremental_strategy='keep_current', unique_key='terms_digest') }}

with pending as (
    select distinct terms_digest from {{ source('collections', 'mappings') }}
    where {{ is_new('terms_digest') }}
),

ours as (
    select map_name, term, value from {{ ref('dlme_term_maps') }}
    union
    select vocabulary as map_name, lower(english) as term, english as value from {{ ref('dlme_vocabulary') }}
    union
    select vocabulary as map_name, arabic as term, english as value from {{ ref('dlme_vocabulary') }}
    union
    select concat(vocabulary, '_arabic') as map_name, lower(english) as term, arabic as value
    from {{ ref('dlme_vocabulary') }}
),

theirs as (
    select terms_digest, map_name, term, position, value from {{ source('collections', 'terms') }}
    where terms_digest in (select pending.terms_digest from pending)
)

select terms_digest, map_name, term, position, value from theirs

union all

select
    pending.terms_digest,
    ours.map_name,
    ours.term,
    row_number() over (partition by pending.terms_digest, ours.map_name, ours.term order by ours.value) as position,
    ours.value
from pending
cross join ours
left join theirs
    on pending.terms_digest = theirs.terms_digest and ours.map_name = theirs.map_name and ours.term = theirs.term
where theirs.term is null
