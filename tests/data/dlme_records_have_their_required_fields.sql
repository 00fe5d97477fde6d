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
        (
            select
                count(distinct case when required.requirement = 'required' then found.field end)
                + count(case when required.requirement = 'bilingual' and found.language in ('en', 'ar-Arab') then 1 end)
            from required
            inner join {{ ref('int_dlme__rule_values') }} as found on required.field = found.field
            where found.version_key = records.version_key and found.role = 'value' and found.position = 1
        ) as given_count
    from {{ ref('dlme_records') }} as records
    where {{ chosen_condition('records.data_path') }}
)

select
    data_path,
    id
from given
where given_count <> (select sum(case when required.requirement = 'bilingual' then 2 else 1 end) from required)
