-- One row per volume: its row in force, which no later load has replaced or removed.
select landed.*
from {{ ref('stg_hathifiles__rows') }} as landed
left join {{ ref('stg_hathifiles__rows') }} as later
    on
        -- For speed: skip the look-up for the newest load's rows, and load 1 never replaces a row.
        case when not landed.is_from_newest_load then landed.htid end = later.htid
        and later.load_id > 1
        and landed.load_id < later.load_id
where landed.load_id > 0 and not landed.is_removed and later.htid is null
