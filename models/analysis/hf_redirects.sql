-- One row per record that has no volumes left, and whose surviving volumes are all on one other record.
-- It names the record that they are on now, so a chain of merges is followed to its end.
with revised as (
    select htid from {{ ref('int_volumes__revised') }}
),

moves as (
    select distinct
        timeline.bib_num as old_bib_num,
        hf.bib_num as new_bib_num
    from revised
    inner join {{ ref('hf') }} as hf on revised.htid = hf.htid
    inner join {{ ref('int_volumes__timeline') }} as timeline on revised.htid = timeline.htid
    where timeline.bib_num <> hf.bib_num
)

select
    old_bib_num,
    min(new_bib_num) as new_bib_num
from moves
where old_bib_num not in (select hf.bib_num from {{ ref('hf') }} as hf)
group by old_bib_num
having count(*) = 1
