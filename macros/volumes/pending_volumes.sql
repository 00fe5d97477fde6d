{# The row in force for each volume that was landed after a given load. #}
{% macro volumes_landed_after(load_id, is_one_load=false) %}
    select landed.*
    from {{ ref('stg_hathifiles__rows') }} as landed
    {% if not is_one_load %}
        left join {{ ref('stg_hathifiles__rows') }} as replacing
            on replacing.htid = landed.htid and replacing.previous_load_id = landed.load_id
            {#- Always true, and keeps this side as small as the changes are few. #}
            and replacing.load_id > {{ load_id + 1 }}
    {% endif %}
    where landed.load_id > {{ load_id }} and not landed.is_removed
        {% if not is_one_load %}and replacing.htid is null{% endif %}
{% endmacro %}

{# The volumes that this model has yet to apply: all of them, when it is rebuilt. #}
{% macro pending_volumes() %}
    {% set applied = applied_load_id() %}
    {{ volumes_landed_after(applied, is_one_load=has_state() and newest_load_id() == applied + 1) }}
{% endmacro %}

{# Every volume that was added, changed or removed after a given load. #}
{% macro htids_touched_after(load_id) %}
    select htid from {{ staging_schema() }}.hathifiles_rows
    where load_id > {{ load_id }} and load_id <= {{ newest_load_id() }}
{% endmacro %}
