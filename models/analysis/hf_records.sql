-- One row per catalogue record.
select
    bib_num,
    count(*) as volume_count,
    count(case when open_in in ('everywhere', 'us') then 1 end) as open_count,
    count(case when open_in = 'us' then 1 end) as open_us_only_count,
    count(case when open_in = 'outside_us' then 1 end) as open_outside_us_count
from {{ ref('hf_access') }}
group by bib_num
