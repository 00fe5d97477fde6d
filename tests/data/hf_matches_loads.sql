-- hf holds the landed rows less those replaced since, by count and by checksums of their htids,
-- records and rights. It reads everything, so after a daily file hf_has_the_newest_rows stands in.
{{ config(tags=['hathifiles']) }}
{% set applied = applied_load_ids() | max %}
{% set is_wanted = 'false' if tested_load_id() else 'true' %}
{# Apart, so that a server finds each in one of hf's indexes. #}
{% set record = checksum(['volume.htid', 'volume.bib_num']) %}
{% set rights = checksum(['volume.htid', 'volume.rights_code']) %}
{% set rows = source('hathifiles', 'rows') %}
{% set raw_total %}
    sum({{ checksum(['volume.htid', "cast(nullif(volume.ht_bib_key, '') as " ~ bigint_type() ~ ')']) }})
    + sum({{ checksum(['volume.htid', 'volume.rights']) }})
{% endset %}

with landed as (
    select coalesce({{ raw_total }}, 0) as total
    from {{ through_index(rows, 'versions', 'volume') }}
    -- A removal's marker has no record number.
    where {{ is_wanted }} and volume.load_id <= {{ applied }} and volume.ht_bib_key <> ''
),

replaced as (
    select coalesce({{ raw_total }}, 0) as total
    from {{ rows }} as later
    inner join {{ through_index(rows, 'versions', 'volume') }}
        on later.previous_load_id = volume.load_id and later.htid = volume.htid
    where {{ is_wanted }} and later.load_id between 2 and {{ applied }}
),

loaded as (
    select coalesce(sum(added_count - removed_count), 0) as volume_count
    from {{ ref('stg_hathifiles__loads') }}
    where {{ is_wanted }} and load_id <= {{ applied }}
),

records as (
    select
        count(*) as volume_count,
        coalesce(sum({{ record }}), 0) as total
    from {{ ref('hf') }} as volume
    where {{ is_wanted }}
),

rights as (
    select coalesce(sum({{ rights }}), 0) as total
    from {{ ref('hf') }} as volume
    where {{ is_wanted }}
)

select
    loaded.volume_count as loaded_count,
    records.volume_count as hf_count,
    records.total + rights.total = landed.total - replaced.total as checksums_agree
from loaded
cross join records
cross join rights
cross join landed
cross join replaced
where loaded.volume_count <> records.volume_count or records.total + rights.total <> landed.total - replaced.total
