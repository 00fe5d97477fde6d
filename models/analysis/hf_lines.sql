-- One row per landed volume, with its line as it was published.
with volumes as (
    {{ volumes_landed_after(0) }}
)

select
    htid,
    load_id,
    line_number,
    line
from volumes
