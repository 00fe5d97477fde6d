-- One row per record and reason for which it is left out of its collection's output.
{{ config(materialized='incremental', incremental_strategy='replace_chosen') }}

with versions as (
    select version_key, data_path, record_key, record_id from {{ ref('int_dlme__versions') }}
    {% if is_incremental() %}
        where {{ chosen_condition() }}
    {% endif %}
),

excluded as (
    select versions.version_key, found.value as reason
    from versions
    inner join {{ ref('int_dlme__rule_values') }} as found on versions.version_key = found.version_key
    where found.field = '' and found.role = 'excluded'
),

needed as (
    select fields.field, tags.tag as language
    from {{ ref('dlme_fields') }} as fields
    cross join {{ ref('dlme_language_tags') }} as tags
    where fields.requirement = 'bilingual' and tags.tag in ('en', 'ar-Arab')
),

lacking_a_language as (
    select versions.version_key, needed.field, concat('has no value in ', needed.language) as reason
    from versions
    cross join needed
    left join {{ ref('int_dlme__rule_values') }} as found
        on
            versions.version_key = found.version_key
            and needed.field = found.field
            and needed.language = found.language
            and found.role = 'value'
    where found.version_key is null
),

lacking as (
    select versions.version_key, fields.field, 'is required, and has no value' as reason
    from versions
    cross join {{ ref('dlme_fields') }} as fields
    left join {{ ref('int_dlme__rule_values') }} as found
        on versions.version_key = found.version_key and fields.field = found.field and found.role = 'value'
    where fields.requirement = 'required' and found.version_key is null
),

checked as (
    select
        versions.version_key,
        found.field,
        case
            when found.field = 'id' and instr(found.value, 'http') > 0 then 'contains "http"'
            when found.field = 'id' and char_length(found.value) > 255 then 'is over 255 characters long'
            when found.field = 'agg_data_provider_collection_id' and instr(found.value, '.') > 0
                then 'contains a full stop'
            when fields.shape <> 'string' and found.value not like 'http://_%' and found.value not like 'https://_%'
                then concat('does not begin with http:// or https://: ', left(found.value, 200))
        end as reason
    from versions
    cross join {{ ref('dlme_fields') }} as fields
    -- A left join, so that a server looks up these few fields and does not read them all.
    left join {{ ref('int_dlme__rule_values') }} as found
        on versions.version_key = found.version_key and fields.field = found.field and found.role = 'value'
    where fields.shape in ('string', 'resource', 'resources')
),

faults as (
    select version_key, field, reason from lacking
    union all
    select version_key, field, reason from lacking_a_language
    union all
    select version_key, field, reason from checked
    where reason is not null
),

ids as (
    select
        versions.*,
        found.value as id,
        count(*) over (partition by versions.data_path, found.value) as use_count
    from versions
    inner join {{ ref('int_dlme__rule_values') }} as found on versions.version_key = found.version_key
    where found.field = 'id' and found.role = 'value'
),

-- Of the sound records that share an id, the first by the provider's own id keeps it.
claims as (
    select
        version_key,
        id,
        row_number() over (partition by data_path, id order by record_id, record_key) as turn
    from ids
    where use_count > 1 and version_key not in (select faults.version_key from faults)
),

problems as (
    select version_key, field, reason, false as is_on_purpose from faults
    where version_key not in (select excluded.version_key from excluded)
    union all
    select version_key, 'id', concat('repeats that of another record: ', id), false from claims
    where turn > 1
    union all
    select version_key, '', reason, true from excluded
)

select
    versions.data_path,
    versions.record_id,
    problems.field,
    problems.reason,
    problems.is_on_purpose,
    problems.version_key,
    row_number() over (partition by problems.version_key order by problems.field, problems.reason) as position
from problems
inner join versions on problems.version_key = versions.version_key
