-- Staging has as many rows of each unpublished load as landing counted.
-- depends_on: {{ ref('int_volumes__pending') }}
{{ config(tags=['hathifiles']) }}

with staged as (
    select
        load_id,
        count(*) as row_count
    from {{ ref('stg_hathifiles__rows') }}
    where load_id > (select coalesce(max(passes.load_id), 0) from {{ source('hathifiles', 'passes') }} as passes)
    group by load_id
)

select
    loads.file_name,
    loads.added_count + loads.changed_count + loads.removed_count as landed_count,
    coalesce(staged.row_count, 0) as staged_count
from {{ ref('stg_hathifiles__loads') }} as loads
left join staged on loads.load_id = staged.load_id
where
    not loads.is_passed
    and loads.added_count + loads.changed_count + loads.removed_count <> coalesce(staged.row_count, 0)
