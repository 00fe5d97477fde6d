-- One row per volume and load that hf has applied: the staged row, and how it differs from the one before.
-- depends_on: {{ ref('hf') }}
{% set compared = [
    'access_as_written', 'rights_code', 'bib_num_as_written', 'description', 'source', 'source_bib_num', 'oclc_num',
    'isbn', 'issn', 'lccn', 'title', 'imprint', 'rights_reason', 'rights_timestamp_as_written',
    'us_gov_doc_flag_as_written', 'rights_date_used_as_written', 'pub_place', 'lang_code', 'bib_fmt',
    'collection_code', 'content_provider_code', 'responsible_entity_code', 'digitization_agent_code',
    'access_profile_code', 'author',
] %}

select
    later.*,
    loads.file_name,
    loads.file_date,
    case
        when later.is_removed then 'removed'
        when later.previous_load_id = 0 then 'added'
        else 'changed'
    end as change_type,
    case
        when later.is_removed then null
        when later.access and not earlier.access then 'opened'
        when earlier.access and not later.access then 'closed'
    end as access_change,
    case
        when later.is_removed or later.previous_load_id = 0 then ''
        else concat_ws(
            ',',
            {% for column in compared %}
                case
                    when {{ differs('earlier.' ~ column, 'later.' ~ column) }}
                        then '{{ column | replace("_as_written", "") | replace("oclc_num", "oclc") }}'
                end{{ ',' if not loop.last }}
            {% endfor %}
        )
    end as changed_columns
from {{ ref('stg_hathifiles__rows') }} as later
inner join {{ source('hathifiles', 'loads') }} as loads on later.load_id = loads.load_id
left join {{ ref('stg_hathifiles__rows') }} as earlier
    -- For speed: with only one `=` in a join, DuckDB skips the rows that cannot match.
    on later.htid = earlier.htid and earlier.load_id between later.previous_load_id and later.previous_load_id
where later.load_id <= (
    select progress.load_id from {{ source('hathifiles', 'progress') }} as progress
    where progress.model = 'hf'
)
