-- One row per volume in hf: its row as of the last load that hf has applied.
{% set applied %}
    (select progress.load_id from {{ source('hathifiles', 'progress') }} as progress where progress.model = 'hf')
{% endset %}

with landed as (
    select * from {{ ref('stg_hathifiles__rows') }}
    where load_id between 1 and {{ applied }}
),

later as (
    select
        htid,
        load_id
    from {{ ref('stg_hathifiles__rows') }}
    where load_id between 2 and {{ applied }}
)

select landed.*
from landed
left join later on landed.htid = later.htid and landed.load_id < later.load_id
where not landed.is_removed and later.htid is null
