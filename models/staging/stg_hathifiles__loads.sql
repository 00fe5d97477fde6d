-- One row per file that has been loaded or taken back, by this project or by the loader that it replaced.
select
    loads.load_id,
    loads.file_name,
    loads.kind,
    loads.file_date,
    loads.file_order,
    loads.line_count,
    loads.added_count,
    loads.changed_count,
    loads.removed_count,
    loads.rejected_count,
    loads.loaded_at,
    passes.passed_at,
    passes.load_id is not null as is_passed
from {{ source('hathifiles', 'loads') }} as loads
left join {{ source('hathifiles', 'passes') }} as passes on loads.load_id = passes.load_id

union all

select
    load_id,
    file_name,
    null as kind,
    null as file_date,
    null as file_order,
    null as line_count,
    null as added_count,
    null as changed_count,
    null as removed_count,
    null as rejected_count,
    null as loaded_at,
    logged_at as passed_at,
    true as is_passed
from {{ source('hathifiles', 'inherited_log') }}
