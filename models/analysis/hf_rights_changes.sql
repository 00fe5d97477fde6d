-- One row each time a volume's rights code or access changed, as far as hf has applied them.
-- depends_on: {{ ref('hf') }}
select
    later.load_id,
    loads.file_name as hathifile,
    loads.file_date,
    later.htid,
    earlier.rights_code as rights_code_before,
    later.rights_code as rights_code_after,
    earlier.access as access_before,
    later.access as access_after,
    later.rights_reason,
    later.rights_timestamp
from {{ ref('stg_hathifiles__rows') }} as later
inner join {{ source('hathifiles', 'loads') }} as loads on later.load_id = loads.load_id
inner join {{ ref('stg_hathifiles__rows') }} as earlier
    -- For speed: with only one `=` in a join, DuckDB skips the rows that cannot match.
    on later.htid = earlier.htid and earlier.load_id between later.previous_load_id and later.previous_load_id
where
    -- The first load changes nothing, and saying so spares reading it.
    later.load_id between 2 and (
        select progress.load_id from {{ source('hathifiles', 'progress') }} as progress
        where progress.model = 'hf'
    )
    and not later.is_removed
    and ({{ differs('earlier.rights_code', 'later.rights_code') }} or earlier.access <> later.access)
