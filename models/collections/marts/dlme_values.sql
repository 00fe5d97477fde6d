-- One row per record, field, language and value.
{% for values in [ref('int_dlme__rule_values'), ref('int_dlme__term_values')] %}
    select
        records.data_path,
        records.id,
        found.field,
        found.language,
        found.position,
        found.value,
        found.details,
        records.line_number
    from {{ ref('dlme_records') }} as records
    inner join {{ values }} as found on records.version_key = found.version_key
    where found.role = 'value'
    {{ 'union all' if not loop.last }}
{% endfor %}
