-- One row per volume whose row in force is not yet published. Its tests run before any volume table changes.

-- Those tests may also read int_volumes__current, stg_hathifiles__rows, stg_hathifiles__loads and the models below.
-- int_volumes__applied has what hf holds now.
-- depends_on: {{ ref('int_volumes__applied') }}
-- depends_on: {{ ref('hf_rights_codes') }}
-- depends_on: {{ ref('hf_reason_codes') }}
-- depends_on: {{ ref('hf_format_codes') }}
-- depends_on: {{ ref('hf_access_profile_codes') }}

select * from {{ ref('int_volumes__current') }}
where
    load_id > (select coalesce(max(passes.load_id), 0) from {{ source('hathifiles', 'passes') }} as passes)
    -- For speed: the same again, in the form by which DuckDB skips the published loads.
    and load_id in (
        select loads.load_id from {{ ref('stg_hathifiles__loads') }} as loads
        where not loads.is_passed
    )
