-- One row per volume: its row in force, which no later load has replaced or removed.
with replaced as (
    select
        htid,
        previous_load_id
    from {{ ref('stg_hathifiles__rows') }}
    -- The first load replaces nothing. Saying so spares reading its 20 million rows.
    where load_id > 1 and previous_load_id > 0
)

select * from {{ ref('stg_hathifiles__rows') }}
where
    load_id > 0
    and not is_removed
    and (htid, load_id) not in (select replaced.htid, replaced.previous_load_id from replaced)
