-- Each value that is written out keeps the profile's rules for its field.
{{ config(tags=['collections']) }}

with kinds as (
    -- Few rows differ in what the rules look at, so group before joining.
    select
        data_path,
        field,
        language,
        position > 1 as is_further,
        value = '' as is_empty,
        case when field in ('cho_has_type', 'cho_edm_type') and language = 'en' then left(value, 255) end as type_name,
        min(id) as example_id
    from {{ ref('dlme_values') }}
    where {{ chosen_condition('data_path') }}
    group by 1, 2, 3, 4, 5, 6
),

checked as (
    select
        kinds.data_path,
        kinds.example_id,
        kinds.field,
        case
            when fields.field is null then 'is not in the profile'
            when kinds.is_empty then 'has an empty value'
            when fields.shape = 'language_map' and tags.tag is null then 'has no known language tag'
            when fields.shape <> 'language_map' and kinds.language <> '' then 'takes no language tag'
            when fields.shape in ('string', 'resource') and kinds.is_further then 'takes one value'
            when kinds.type_name is not null and types.english is null then 'has a type that is not listed'
        end as fault
    from kinds
    left join {{ ref('dlme_fields') }} as fields on kinds.field = fields.field
    left join {{ ref('dlme_language_tags') }} as tags on kinds.language = tags.tag
    left join {{ ref('dlme_vocabulary') }} as types
        on fields.vocabulary = types.vocabulary and kinds.type_name = types.english
)

select
    data_path,
    example_id,
    field,
    fault
from checked
where fault is not null
