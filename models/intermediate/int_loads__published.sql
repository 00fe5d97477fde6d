-- One row per file that the volume tables reflect, and whose tests have passed.
select
    file_name as hathifile,
    passed_at as time,
    kind,
    file_date,
    line_count,
    added_count,
    changed_count,
    removed_count,
    rejected_count,
    load_id
from {{ ref('stg_hathifiles__loads') }}
where is_passed
