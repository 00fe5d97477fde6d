-- One row per collection, field and term that could not be looked up or read.
with unknown as (
    {% for values in [ref('int_dlme__rule_values'), ref('int_dlme__term_values')] %}
        select version_key, field, details, value from {{ values }}
        where role = 'unknown'
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    versions.data_path,
    unknown.field,
    left(unknown.details, 255) as vocabulary,
    left(unknown.value, 255) as term,
    count(*) as record_count
from unknown
inner join {{ ref('int_dlme__versions') }} as versions on unknown.version_key = versions.version_key
group by versions.data_path, unknown.field, left(unknown.details, 255), left(unknown.value, 255)
