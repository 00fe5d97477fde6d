-- One row per volume in hf, with its line as it was published.
select
    htid,
    load_id,
    line_number,
    line
from {{ ref('int_volumes__applied') }}
