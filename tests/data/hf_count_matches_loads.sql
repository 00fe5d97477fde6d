-- hf holds as many volumes as the loads that it has applied added, less those that they removed.
{{ config(tags=['hathifiles']) }}

with loaded as (
    select coalesce(sum(added_count - removed_count), 0) as volume_count
    from {{ ref('stg_hathifiles__loads') }}
    where load_id <= {{ applied_load_ids() | max }}
),

built as (
    select count(*) as volume_count from {{ ref('hf') }}
)

select
    loaded.volume_count as loaded_count,
    built.volume_count as hf_count
from loaded
inner join built on loaded.volume_count <> built.volume_count
