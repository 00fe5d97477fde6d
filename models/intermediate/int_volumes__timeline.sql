-- One row per volume and standing file that gave it another line or removed it, with the file's place in date order.
with files as (
    -- A correction's lines have a negative load_id. Its positive rows only update the tables.
    select
        load_id as row_load_id,
        load_id,
        place,
        day
    from {{ ref('int_loads__standing') }}
    where not is_correction
    union all
    select
        -load_id as row_load_id,
        load_id,
        place,
        day
    from {{ ref('int_loads__standing') }}
)

select
    landed.*,
    files.load_id as file_load_id,
    files.place,
    files.day
from {{ ref('stg_hathifiles__rows') }} as landed
inner join files on landed.load_id = files.row_load_id
