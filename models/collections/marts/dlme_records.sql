-- One row per record that meets the profile, and so is in its collection's output.
{{ config(materialized='incremental', incremental_strategy='replace_chosen') }}

select
    versions.data_path,
    ids.value as id,
    row_number() over (partition by versions.data_path order by ids.value) as line_number,
    versions.record_id,
    versions.record_key,
    versions.changed_at,
    versions.version_key
from {{ ref('int_dlme__versions') }} as versions
inner join {{ ref('int_dlme__rule_values') }} as ids on versions.version_key = ids.version_key
where
    ids.field = 'id'
    and ids.role = 'value'
    and versions.version_key not in (select problems.version_key from {{ ref('dlme_problems') }} as problems)
    and {{ chosen_condition('versions.data_path') if is_incremental() else 'true' }}
