-- One row per volume and file that added, changed or removed it, as far as hf has applied them.
select
    load_id,
    file_name as hathifile,
    file_date,
    htid,
    change_type,
    changed_columns,
    nullif(previous_load_id, 0) as previous_load_id
from {{ ref('int_volumes__changes') }}
