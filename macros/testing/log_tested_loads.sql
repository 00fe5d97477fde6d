{#
  After a run in which all of our error-level tests passed, give hf_log the loads that they covered.
  As a hook, and not a model downstream, it cannot be fooled by `dbt run`, which skips tests, nor be
  held back by a user's own failing test.
#}
{% macro log_tested_loads(results) %}
    {% if execute and is_writing_command() and our_tests_passed(results) %}
        {% do hold_turn() %}
        {% set progress = read_progress() %}
        {% set applied = progress.values() | map(attribute='applied') | unique | list %}
        {% if progress | length == volume_models() | length and applied | length == 1 %}
            {% do record_pass(applied[0]) %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro our_tests_passed(results) %}
    {% set passed = results | selectattr('status', 'eq', 'pass') | map(attribute='node.unique_id') | list %}
    {% for node in graph.nodes.values() if node.resource_type == 'test' and 'hathifiles' in node.tags %}
        {% if node.config.severity | lower == 'error' and node.unique_id not in passed %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}

{% macro record_pass(load_id) %}
    {% set schema, log = staging_schema(), built_relation('hf_log') %}
    {% do run_query('begin') %}
    {% do run_query('update ' ~ schema ~ '.hathifiles_progress set tested_load_id = load_id') %}
    {% call statement('record_pass', auto_begin=false) %}
        insert into {{ schema }}.hathifiles_passes
        select load_id, localtimestamp from {{ schema }}.hathifiles_loads
        where load_id <= {{ load_id }} and load_id not in (select load_id from {{ schema }}.hathifiles_passes)
    {% endcall %}
    {% if log %}
        {% do run_query('insert into ' ~ log ~ ' ' ~ log_rows(built_relation('stg_hathifiles__loads'), log)) %}
    {% endif %}
    {% do run_query('commit') %}
{% endmacro %}

{# The rows of hf_log that a given table lacks; all of them if it is none. #}
{% macro log_rows(loads, logged) %}
    select
        file_name as hathifile,
        passed_at as time,
        kind,
        file_date,
        line_count,
        added_count,
        changed_count,
        removed_count,
        rejected_count,
        load_id
    from {{ loads }}
    where is_passed
        {% if logged %}and load_id not in (select load_id from {{ logged }}){% endif %}
{% endmacro %}
