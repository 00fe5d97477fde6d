-- One row per record that has no volumes left, and whose surviving volumes are all on one other record.
-- It names the record that they are on now, so a chain of merges is followed to its end.
-- For speed: only a backdated row, a removal or a changed record number can leave a volume on another record.
with maybe_moved as (
    select distinct later.htid
    from {{ ref('stg_hathifiles__rows') }} as later
    left join {{ ref('stg_hathifiles__rows') }} as earlier
        on later.htid = earlier.htid and earlier.load_id between later.previous_load_id and later.previous_load_id
    where
        later.load_id < 0
        or (later.load_id > 1 and later.previous_load_id > 0 and coalesce(later.bib_num <> earlier.bib_num, true))
),

moves as (
    select distinct
        timeline.bib_num as old_bib_num,
        hf.bib_num as new_bib_num
    from maybe_moved
    inner join {{ ref('hf') }} as hf on maybe_moved.htid = hf.htid
    inner join {{ ref('int_volumes__timeline') }} as timeline on maybe_moved.htid = timeline.htid
    where timeline.bib_num <> hf.bib_num
)

select
    old_bib_num,
    min(new_bib_num) as new_bib_num
from moves
where old_bib_num not in (select hf.bib_num from {{ ref('hf') }} as hf)
group by old_bib_num
having count(*) = 1
