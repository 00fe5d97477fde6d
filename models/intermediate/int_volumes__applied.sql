-- One row per volume in hf: its row as of the last load that hf has applied.
{% set applied %}
    (select progress.load_id from {{ source('hathifiles', 'progress') }} as progress where progress.model = 'hf')
{% endset %}

with replaced as (
    select
        htid,
        previous_load_id
    from {{ ref('stg_hathifiles__rows') }}
    where load_id between 2 and {{ applied }} and previous_load_id > 0
)

select * from {{ ref('stg_hathifiles__rows') }}
where
    load_id between 1 and {{ applied }}
    and not is_removed
    and (htid, load_id) not in (select replaced.htid, replaced.previous_load_id from replaced)
