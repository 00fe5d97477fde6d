-- One row per collection, field and term that could not be looked up or read.
with unknown as (
    -- Each half has its own join, so that asking for one collection reads no other's values.
    {% for values in [ref('int_dlme__rule_values'), ref('int_dlme__term_values')] %}
        select versions.data_path, found.field, found.details, found.value
        from {{ ref('int_dlme__versions') }} as versions
        inner join {{ values }} as found on versions.version_key = found.version_key
        where found.role = 'unknown'
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    data_path,
    field,
    left(details, 255) as vocabulary,
    left(value, 255) as term,
    count(*) as record_count
from unknown
group by data_path, field, left(details, 255), left(value, 255)
