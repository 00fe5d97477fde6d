-- hf holds the landed rows less those replaced since, by count and by a checksum of their htids,
-- records and rights. It reads everything, so after a daily file hf_has_the_newest_rows stands in.
{{ config(tags=['hathifiles']) }}
{% set applied = applied_load_ids() | max %}
{% set is_wanted = 'false' if tested_load_id() else 'true' %}
{% set volume = checksum(['volume.htid', 'volume.bib_num', 'volume.rights_code']) %}

with landed as (
    select coalesce(sum({{ volume }}), 0) as total
    from {{ ref('stg_hathifiles__rows') }} as volume
    where {{ is_wanted }} and volume.load_id <= {{ applied }} and not volume.is_removed
),

replaced as (
    select coalesce(sum({{ volume }}), 0) as total
    from {{ ref('stg_hathifiles__rows') }} as later
    inner join {{ ref('stg_hathifiles__rows') }} as volume
        on later.previous_load_id = volume.load_id and later.htid = volume.htid
    where {{ is_wanted }} and later.load_id between 2 and {{ applied }}
),

loaded as (
    select coalesce(sum(added_count - removed_count), 0) as volume_count
    from {{ ref('stg_hathifiles__loads') }}
    where {{ is_wanted }} and load_id <= {{ applied }}
),

built as (
    select
        count(*) as volume_count,
        coalesce(sum({{ volume }}), 0) as total
    from {{ ref('hf') }} as volume
    where {{ is_wanted }}
)

select
    loaded.volume_count as loaded_count,
    built.volume_count as hf_count,
    built.total = landed.total - replaced.total as checksums_agree
from loaded
cross join built
cross join landed
cross join replaced
where loaded.volume_count <> built.volume_count or built.total <> landed.total - replaced.total
