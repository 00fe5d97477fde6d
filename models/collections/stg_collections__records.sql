-- One row per record and complete harvest that added, changed or withdrew it.
select
    landed.harvest_id,
    harvests.provider,
    harvests.collection,
    landed.data_path,
    landed.record_key,
    landed.record_id,
    landed.fields,
    landed.raw_digests,
    harvests.ended_at as harvested_at,
    landed.fields_digest = '' as is_withdrawn
from {{ source('collections', 'records') }} as landed
inner join {{ source('collections', 'harvests') }} as harvests on landed.harvest_id = harvests.harvest_id
