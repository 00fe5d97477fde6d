-- One row per volume and load that removed it from hf: the staged row that it last had.
-- depends_on: {{ ref('hf') }}
select
    earlier.*,
    marker.load_id as removal_load_id,
    loads.file_date as removal_file_date
from {{ ref('stg_hathifiles__rows') }} as marker
inner join {{ source('hathifiles', 'loads') }} as loads on marker.load_id = loads.load_id
inner join {{ ref('stg_hathifiles__rows') }} as earlier
    -- For speed: with only one `=` in a join, DuckDB skips the rows that cannot match.
    on marker.htid = earlier.htid and earlier.load_id between marker.previous_load_id and marker.previous_load_id
where marker.is_removed and marker.load_id <= (
    select progress.load_id from {{ source('hathifiles', 'progress') }} as progress
    where progress.model = 'hf'
)
