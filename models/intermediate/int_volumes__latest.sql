-- One row per volume: its last row in the timeline. `--as-of` runs this on the timeline up to a day.
select landed.*
from {{ ref('int_volumes__timeline') }} as landed
left join {{ ref('int_volumes__timeline') }} as later
    on
        landed.htid = later.htid
        and landed.place < later.place
        -- For speed: the first file never replaces a row.
        and later.place > 1
-- As one condition, or DuckDB would take this side for the smaller one, and hold all of it in memory.
where case when later.htid is null then not landed.is_removed end
