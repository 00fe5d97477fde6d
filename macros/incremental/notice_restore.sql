{#
  Each run writes its id both to staging and beside the public tables. If the two differ, staging
  was restored from a dump, and every incremental model is marked as outdated.
#}
{% macro notice_restore() %}
    {% set staging = staging_schema() %}
    {% set last_run = api.Relation.create(target.database, target.schema, 'int_runs__last') %}
    {% if not adapter.get_relation(last_run.database, last_run.schema, last_run.identifier) %}
        {% do run_query('create table ' ~ last_run ~ ' (run_id varchar(64) primary key) '
            ~ (mysql_table_options() if is_mysql() else '')) %}
    {% endif %}

    {% do run_query('begin') %}
    {% if first_value('select run_id from ' ~ last_run) not in [none, read_state('last_run')] %}
        {% for node in graph.nodes.values() if node.config.materialized == 'incremental' %}
            {% set applied = (progress_of(node) or {}).get('applied', 0) %}
            {% do run_query(upsert_into(is_mysql()) ~ ' ' ~ staging ~ '.hathifiles_progress'
                ~ " values ('" ~ node.name ~ "', " ~ applied ~ ", 0, 'restored')") %}
        {% endfor %}
        {% if staging_has('collections_mappings') %}
            {% do run_query('update ' ~ staging ~ ".collections_mappings set tested_digest = ''") %}
        {% endif %}
    {% endif %}
    {% do run_query('delete from ' ~ last_run) %}
    {% do run_query('insert into ' ~ last_run ~ " values ('" ~ invocation_id ~ "')") %}
    {% do run_query(set_state(staging, is_mysql(), 'last_run', invocation_id)) %}
    {% do run_query('commit') %}
{% endmacro %}
