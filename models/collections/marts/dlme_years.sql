-- One row per record, calendar and unbroken run of years.
select
    records.data_path,
    records.id,
    case when found.field = 'cho_date_range_norm' then 'gregorian' else 'hijri' end as calendar,
    cast(left(found.value, instr(found.value, '..') - 1) as {{ bigint_type() }}) as first_year,
    cast(substr(found.value, instr(found.value, '..') + 2) as {{ bigint_type() }}) as last_year
from {{ ref('dlme_records') }} as records
inner join {{ ref('int_dlme__rule_values') }} as found on records.version_key = found.version_key
where found.field in ('cho_date_range_norm', 'cho_date_range_hijri') and found.role = 'value'
