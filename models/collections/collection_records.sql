-- One row per record in force: the last thing that a complete harvest said about it.
with newest as (
    select
        data_path,
        record_key,
        max(harvest_id) as harvest_id
    from {{ ref('stg_collections__records') }}
    group by data_path, record_key
)

select
    landed.provider,
    landed.collection,
    landed.data_path,
    landed.record_key,
    landed.record_id,
    landed.fields,
    landed.harvest_id,
    landed.harvested_at
from {{ ref('stg_collections__records') }} as landed
inner join newest
    on
        landed.data_path = newest.data_path
        and landed.record_key = newest.record_key
        and landed.harvest_id = newest.harvest_id
where not landed.is_withdrawn
