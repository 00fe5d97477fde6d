{#
  The load after which our tests must look, or 0 for everything. Only `hathifiles update` narrows
  them, and only while no full file and no rebuild has come since they last passed.
#}
{% macro tested_load_id() %}
    {% if not (execute and is_update()) %}{{ return(0) }}{% endif %}
    {% set progress, tested = read_progress(), [] %}
    {% for name in tested_models() %}
        {% do tested.append(progress[name].tested if name in progress else 0) %}
    {% endfor %}
    {% set newest_full = first_value(
        "select coalesce(max(load_id), 0) from " ~ staging_schema() ~ ".hathifiles_loads where kind = 'full'"
    ) %}
    {{ return(tested | min if tested and tested | min >= newest_full else 0) }}
{% endmacro %}

{% macro is_update() %}{{ return(env_var('HATHIFILES_IS_UPDATE', '') != '') }}{% endmacro %}

{# For a test that is already settled. #}
{% macro no_rows(rows) %}(select * from {{ rows }} where false) as no_rows{% endmacro %}

{# The volume tables that the current test reads. #}
{% macro tested_models() %}
    {% set names = [] %}
    {% for name in volume_models() if 'model.hathifiles.' ~ name in model.depends_on.nodes %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# The loads that those tables have applied. They differ after a build with --select. #}
{% macro applied_load_ids() %}
    {% set progress, applied = read_progress(), [] %}
    {% for name in tested_models() if name in progress %}
        {% do applied.append(progress[name].applied) %}
    {% endfor %}
    {{ return(applied or [0]) }}
{% endmacro %}

{# Extends dbt's own, through which every generic test reads its model. #}
{% macro get_where_subquery(relation) %}
    {% set rows = dbt.get_where_subquery(relation) %}
    {% if not (execute and 'hathifiles' in model.tags and tested_models()) %}{{ return(rows) }}{% endif %}

    {% set conditions, tested = [], tested_load_id() %}
    {% if tested %}
        {% do conditions.append('htid in (' ~ htids_touched_after(tested) ~ ')') %}
    {% endif %}
    {% set applied = applied_load_ids() if tested_models() | length > 1 else [0] %}
    {% if applied | min != applied | max %}
        {# Two tables cannot agree on a volume that only one of them has applied. #}
        {% do conditions.append('htid not in (' ~ htids_touched_after(applied | min) ~ ')') %}
    {% endif %}
    {{ return('(select * from ' ~ rows ~ ' where ' ~ conditions | join(' and ') ~ ') as in_scope' if conditions else rows) }}
{% endmacro %}
