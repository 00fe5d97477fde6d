-- Each value that is written out keeps the profile's rules for its field.
{{ config(tags=['collections']) }}

with kinds as (
    -- Few rows differ in what the rules look at, so group before joining.
    -- These are the two halves of dlme_values, which a server would first copy to disk.
    {% for values in [ref('int_dlme__rule_values'), ref('int_dlme__term_values')] %}
        select
            records.data_path,
            found.field,
            found.language,
            found.position > 1 as is_further,
            found.value = '' as is_empty,
            case
                when found.field in ('cho_has_type', 'cho_edm_type') and found.language = 'en'
                    then left(found.value, 255)
            end as type_name,
            min(records.id) as example_id
        from {{ ref('dlme_records') }} as records
        inner join {{ values }} as found on records.version_key = found.version_key
        where found.role = 'value' and {{ chosen_condition('records.data_path') }}
        group by 1, 2, 3, 4, 5, 6
        {{ 'union all' if not loop.last }}
    {% endfor %}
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
