{# After a model is built, staging records its definition, and a volume table's last applied load. #}

{% macro is_volume_table(node) %}
    {{ return(node.config.get('incremental_strategy') == 'replace_volumes') }}
{% endmacro %}

{% macro our_volume_tables() %}
    {% set nodes = [] %}
    {% for node in graph.nodes.values() if is_volume_table(node) and 'hathifiles' in node.tags %}
        {% do nodes.append(node) %}
    {% endfor %}
    {{ return(nodes) }}
{% endmacro %}

{% macro newest_load_id(table='hathifiles_loads', condition='true') %}
    {{ return(lasting_value(
        'select coalesce(max(load_id), 0) from ' ~ staging_schema() ~ '.' ~ table ~ ' where ' ~ condition
    ) | int) }}
{% endmacro %}

{# None while parsing, and for a model that has never been built. #}
{% macro progress_of(node) %}
    {% if execute and (is_writing_command() or staging_has('hathifiles_progress')) %}
        {% for _, applied, tested, definition in run_query(
            'select * from ' ~ staging_schema() ~ ".hathifiles_progress where model = '" ~ node.name ~ "'"
        ) %}
            {{ return({'applied': applied | int, 'tested': tested | int, 'definition': definition}) }}
        {% endfor %}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{% macro applied_load_id() %}{{ return(progress_of(model).applied) }}{% endmacro %}

{% macro hf_load_id() %}{{ return((progress_of({'name': 'hf'}) or {}).get('applied', 0)) }}{% endmacro %}

{# Runs after the rows are written, because applying a load twice is harmless and skipping one is not. #}
{% macro record_progress() %}
    {% if execute %}
        {% set applied = newest_load_id() if is_volume_table(model)
            else hf_load_id() if model.config.meta.get('follows_hf') else 0 %}
        {% set tested = progress_of(model).tested if is_volume_table(model) and is_incremental() else 0 %}
        {{ upsert_into(is_mysql()) }} {{ staging_schema() }}.hathifiles_progress
        values ('{{ model.name }}', {{ applied }}, {{ tested }}, '{{ definition_of(model) }}')
    {% endif %}
{% endmacro %}

{# A query for every volume that was added, changed or removed after a given load. #}
{% macro htids_touched_after(load_id) -%}
    select htid from {{ staging_schema() }}.hathifiles_rows
    where load_id between {{ load_id + 1 }} and {{ newest_load_id() }}
{%- endmacro %}
