-- One row per version of a volume, with its staged row and the days on which it was in force.

-- Most volumes have only their row of the first load, and need no sorting.
with revised as (
    select htid from {{ ref('int_volumes__revised') }}
),

steps as (
    select
        timeline.htid,
        timeline.place,
        timeline.day,
        timeline.fingerprint,
        lead(timeline.day) over (partition by timeline.htid order by timeline.place) as next_day
    from revised
    inner join {{ ref('int_volumes__timeline') }} as timeline on revised.htid = timeline.htid
),

-- A day's last file decides that day.
days as (
    select
        htid,
        place,
        day,
        fingerprint,
        lag(fingerprint) over (partition by htid order by place) as fingerprint_before
    from steps
    where next_day is null or next_day > day
),

-- A line that only repeats the one before starts no version.
spans as (
    select
        fingerprint,
        place,
        lead(day) over (partition by htid order by place) as next_day
    from days
    where fingerprint_before is null or fingerprint_before <> fingerprint
)

select
    timeline.*,
    timeline.day as first_day,
    cast(spans.next_day - interval 1 day as date) as last_day
from {{ ref('int_volumes__timeline') }} as timeline
-- A fingerprint covers the htid, which would be too long a key for a server to index here.
left join spans on timeline.fingerprint = spans.fingerprint and timeline.place = spans.place
where
    not timeline.is_removed
    and (spans.place is not null or timeline.htid not in (select revised.htid from revised))
