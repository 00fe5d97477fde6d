{#
  Once our tests and the gate's have passed, record the loads that they covered, and add them to the
  log. A model could not do this: `dbt run` would build it untested, and a user's failing test would skip it.
#}
{% macro publish_loads(results, log, published) %}
    {% if not (execute and is_writing_command() and tests_have_passed(results)) %}{{ return('') }}{% endif %}
    {% do hold_turn() %}
    {% set progress = {} %}
    {% for table in our_volume_tables() %}
        {% set found = progress_of(table) %}
        {% if not found or found.definition != definition_of(table) %}{{ return('') }}{% endif %}
        {% do progress.update({table.name: found}) %}
    {% endfor %}
    {% set applied = progress.values() | map(attribute='applied') | unique | list %}
    {% if applied | length > 1 %}{{ return('') }}{% endif %}
    {% do say_what_was_tested(progress) %}

    {% set staging = staging_schema() %}
    {% do run_query('begin') %}
    {% call statement('mark_tested', auto_begin=false) %}
        update {{ staging }}.hathifiles_progress set tested_load_id = load_id
        where model not in ('{{ tables_with_failures(results) | join("', '") }}')
    {% endcall %}
    {% call statement('record_passes', auto_begin=false) %}
        insert into {{ staging }}.hathifiles_passes
        select load_id, localtimestamp from {{ staging }}.hathifiles_loads
        where load_id <= {{ applied[0] }} and load_id not in (select load_id from {{ staging }}.hathifiles_passes)
    {% endcall %}
    {% if load_relation(log) %}
        {% call statement('add_to_log', auto_begin=false) %}
            insert into {{ log }} select * from {{ published }} where load_id not in (select load_id from {{ log }})
        {% endcall %}
    {% endif %}
    {% do run_query('commit') %}
{% endmacro %}

{# Each of our tests must have run, except those tagged `keys`, which the comparisons with staging imply. #}
{% macro tests_have_passed(results) %}
    {% set statuses = {} %}
    {% for result in results %}{% do statuses.update({result.node.unique_id: result.status}) %}{% endfor %}
    {% for test in graph.nodes.values() if test.resource_type == 'test' and test.config.severity | lower == 'error' %}
        {% set is_ours = 'hathifiles' in test.tags %}
        {% set is_needed = is_ours and 'keys' not in test.tags %}
        {% if (is_ours or gate_of(test)) and statuses.get(test.unique_id, 'skipped' if is_needed else 'pass') not in ['pass', 'warn'] %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}

{% macro tables_with_failures(results) %}
    {% set names = [] %}
    {% for result in results if result.node.resource_type == 'test' and result.status not in ['pass', 'warn'] %}
        {% for id in result.node.depends_on.nodes if id in graph.nodes and 'hathifiles' not in graph.nodes[id].tags %}
            {% do names.append(graph.nodes[id].name) %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro say_what_was_tested(progress) %}
    {% for tested, tables in progress.items() | groupby('1.tested') %}
        {% set names = tables | map('first') | sort | join(', ') %}
        {% if tests_only_changes_after(tested) %}
            {% set count = first_value('select count(distinct htid) from (' ~ htids_touched_after(tested) ~ ') as touched') %}
            {% do log('Compared the changed volumes (' ~ '{:,}'.format(count) ~ ') with staging in ' ~ names ~ '.', info=true) %}
        {% else %}
            {% do log('Compared every volume with staging in ' ~ names ~ '.', info=true) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
