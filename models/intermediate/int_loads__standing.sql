-- One row per file that hf reflects: applied, and neither taken back nor replaced by a correction.
with applied as (
    select
        load_id,
        kind,
        file_date,
        file_order,
        loaded_at
    from {{ ref('stg_hathifiles__loads') }}
    where load_id between 1 and (
        select progress.load_id from {{ source('hathifiles', 'progress') }} as progress
        where progress.model = 'hf'
    )
),

withdrawals as (
    select
        withdrawn_load_id,
        load_id
    from {{ ref('stg_hathifiles__withdrawals') }}
    where load_id in (select applied.load_id from applied)
),

standing as (
    select
        load_id,
        file_date,
        loaded_at,
        row_number() over (order by file_order, kind = 'undated', load_id) as place
    from applied
    where kind <> 'undo' and load_id not in (select withdrawals.withdrawn_load_id from withdrawals)
)

select
    load_id,
    place,
    -- An undated file counts from the day of the file before it, else of the first one, else of its landing.
    coalesce(
        max(file_date) over (order by place),
        min(file_date) over (),
        cast(loaded_at as date)
    ) as day,
    load_id in (select withdrawals.load_id from withdrawals) as is_correction
from standing
