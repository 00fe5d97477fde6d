-- Each record of the harvest that was mapped is either written out or listed with a reason.
{{ config(tags=['collections']) }}

with mapped as (
    select
        versions.data_path,
        versions.record_id,
        records.version_key is not null as is_written,
        problems.version_key is not null as is_listed
    from {{ ref('int_dlme__versions') }} as versions
    left join {{ ref('dlme_records') }} as records on versions.version_key = records.version_key
    left join {{ ref('dlme_problems') }} as problems
        on versions.version_key = problems.version_key and problems.position = 1
    where {{ chosen_condition('versions.data_path') }}
)

select
    data_path,
    record_id,
    is_written,
    is_listed
from mapped
where is_written = is_listed
