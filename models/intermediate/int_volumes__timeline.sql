-- One row per volume and standing file that gave it another line or removed it, in the order of the files' dates.
select
    landed.*,
    files.load_id as file_load_id,
    files.place,
    files.day
from {{ ref('stg_hathifiles__rows') }} as landed
inner join {{ ref('int_loads__standing') }} as files on abs(landed.load_id) = files.load_id
-- A correction's own lines are all backdated. Its other rows only carry out the change.
where landed.load_id < 0 or not files.is_correction
