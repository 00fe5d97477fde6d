-- One row per volume and file that added, changed or removed it, as far as hf has applied them.
-- depends_on: {{ ref('hf') }}
{% set renamed = {
    'rights': 'rights_code',
    'ht_bib_key': 'bib_num',
    'oclc_num': 'oclc',
    'rights_reason_code': 'rights_reason',
    'lang': 'lang_code',
} %}

select
    later.load_id,
    loads.file_name as hathifile,
    loads.file_date,
    later.htid,
    case
        when later.line_number = 0 then 'removed'
        when later.previous_load_id = 0 then 'added'
        else 'changed'
    end as change_type,
    case
        when later.line_number = 0 or later.previous_load_id = 0 then ''
        else concat_ws(
            ',',
            {% for field in raw_fields().split() %}
                case
                    when {{ differs('earlier.' ~ field, 'later.' ~ field) }} then '{{ renamed.get(field, field) }}'
                end{{ ',' if not loop.last }}
            {% endfor %}
        )
    end as changed_columns,
    nullif(later.previous_load_id, 0) as previous_load_id
from {{ source('hathifiles', 'rows') }} as later
inner join {{ source('hathifiles', 'loads') }} as loads on later.load_id = loads.load_id
left join {{ source('hathifiles', 'rows') }} as earlier
    -- For speed: with only one `=` in a join, DuckDB skips the rows that cannot match.
    on later.htid = earlier.htid and earlier.load_id between later.previous_load_id and later.previous_load_id
where later.load_id <= (
    select progress.load_id from {{ source('hathifiles', 'progress') }} as progress
    where progress.model = 'hf'
)
