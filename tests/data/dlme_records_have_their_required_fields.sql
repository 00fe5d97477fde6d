-- Each record that is written out has every required field, and the providers' names in both languages.
{{ config(tags=['collections']) }}

with required as (
    select
        field,
        requirement
    from {{ ref('dlme_fields') }}
    where requirement in ('required', 'bilingual')
),

given as (
    select
        records.data_path,
        records.id,
        count(distinct case when required.requirement = 'required' then found.field end)
        + count(case when required.requirement = 'bilingual' and found.language in ('en', 'ar-Arab') then 1 end)
            as given_count
    from {{ ref('dlme_records') }} as records
    cross join required
    left join {{ ref('int_dlme__rule_values') }} as found
        on
            records.version_key = found.version_key
            and required.field = found.field
            and found.role = 'value'
            and found.position = 1
    where {{ chosen_condition('records.data_path') }}
    group by records.data_path, records.id
)

select
    data_path,
    id
from given
where given_count <> (select sum(case when required.requirement = 'bilingual' then 2 else 1 end) from required)
