{# The row in force for each volume that was landed after a given load. #}
{% macro volumes_landed_after(load_id) %}
    select landed.*
    from {{ ref('stg_hathifiles__rows') }} as landed
    left join (
        {#- `distinct` makes MariaDB build this short list once, not search an index for each row. #}
        select distinct htid, previous_load_id
        from {{ ref('stg_hathifiles__rows') }}
        where load_id > {{ load_id + 1 }} and previous_load_id > {{ load_id }}
    ) as replacing
        on replacing.htid = landed.htid and replacing.previous_load_id = landed.load_id
    where landed.load_id > {{ load_id }} and not landed.is_removed and replacing.htid is null
{% endmacro %}

{# The volumes that this model has yet to apply: all of them, when it is rebuilt. #}
{% macro pending_volumes() %}{{ volumes_landed_after(applied_load_id()) }}{% endmacro %}

{# Every volume that was added, changed or removed after a given load. #}
{% macro htids_touched_after(load_id) %}
    select htid from {{ staging_schema() }}.hathifiles_rows
    where load_id > {{ load_id }} and load_id <= {{ newest_load_id() }}
{% endmacro %}
