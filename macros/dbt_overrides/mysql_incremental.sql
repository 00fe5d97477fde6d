{#
  dbt-mysql's own incremental ignores strategies and on_schema_change, scans the whole table to
  delete, and renames the live table away before a full refresh. This one builds beside the live
  table and swaps at once, or makes all of its changes in one transaction.
#}
{% materialization incremental, adapter='mysql' %}{{ return(mysql_incremental()) }}{% endmaterialization %}
{% materialization incremental, adapter='mariadb' %}{{ return(mysql_incremental()) }}{% endmaterialization %}

{% macro mysql_incremental() %}
    {% set table = this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {# A value that does not fit is an error, also where a profile names dbt-mysql's own type. #}
    {% do run_query("set session sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES')") %}
    {# Either may be left by a run that was killed. #}
    {% set beside, replaced = make_intermediate_relation(table), make_backup_relation(table, 'table') %}
    {% do run_query('drop table if exists ' ~ beside ~ ', ' ~ replaced) %}

    {% if is_incremental() %}
        {% do mysql_change_in_place(table, beside) %}
    {% else %}
        {% do mysql_build_and_swap(table, beside, replaced) %}
    {% endif %}

    {% do apply_grants(table, config.get('grants'), should_revoke(load_cached_relation(this), false)) %}
    {% do persist_docs(table, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmacro %}

{% macro mysql_build_and_swap(table, beside, replaced) %}
    {% do mysql_create_and_fill(beside, temporary=false, statement_name='main') %}
    {% set indexes = model.config.meta.get('indexed', ['htid'] if is_volume_table(model) else []) %}
    {% if indexes %}
        {# Sorting afterwards is twice as fast as keeping the indexes while filling. #}
        {% do run_query('alter table ' ~ beside ~ ' add index (' ~ indexes | join('), add index (') ~ ')') %}
    {% endif %}
    {% do run_query('analyze table ' ~ beside) %}

    {# Should we be killed before the new table's progress is recorded, the next run builds it again. #}
    {% do run_query('update ' ~ staging_schema() ~ ".hathifiles_progress set identifier_rules = '' where model = '" ~ model.name ~ "'") %}
    {% set live = load_cached_relation(table) %}
    {% if live %}
        {% do run_query('rename table ' ~ live ~ ' to ' ~ replaced ~ ', ' ~ beside ~ ' to ' ~ table) %}
        {% do run_query('drop ' ~ live.type ~ ' ' ~ replaced) %}
    {% else %}
        {% do run_query('rename table ' ~ beside ~ ' to ' ~ table) %}
    {% endif %}
{% endmacro %}

{% macro mysql_change_in_place(table, new_rows) %}
    {% do mysql_create_and_fill(new_rows, temporary=true, statement_name='new_rows') %}
    {% set on_change = incremental_validate_on_schema_change(config.get('on_schema_change')) %}
    {% if not is_declared() %}{% do mysql_widen_columns(table, new_rows) %}{% endif %}
    {% set arguments = {
        'target_relation': table,
        'temp_relation': new_rows,
        'unique_key': config.get('unique_key'),
        'dest_columns': process_schema_changes(on_change, new_rows, table) or adapter.get_columns_in_relation(table),
        'incremental_predicates': config.get('predicates') or config.get('incremental_predicates'),
    } %}
    {% set strategy = config.get('incremental_strategy') or 'default' %}
    {% set statements = adapter.get_incremental_strategy_macro(context, strategy)(arguments)
        if strategy not in ['default', 'append', 'delete+insert']
        else mysql_delete_and_insert(arguments, deletes=strategy != 'append') %}

    {# The connector takes one statement at a time, so a strategy may give a list. #}
    {% for sql in ([statements] if statements is string else statements) %}
        {% call statement('main' if loop.last else 'step_' ~ loop.index) %}{{ sql }}{% endcall %}
    {% endfor %}
{% endmacro %}

{% macro mysql_delete_and_insert(arguments, deletes) %}
    {% set table, new_rows, key = arguments.target_relation, arguments.temp_relation, arguments.unique_key %}
    {% set insert = get_insert_into_sql(table, new_rows, arguments.dest_columns) %}
    {% if not (deletes and key) %}{{ return(insert) }}{% endif %}
    {% set columns = [key] if key is string else key %}
    {% set delete %}
        delete {{ table }} from {{ table }}
        inner join (
            select distinct {% for column in columns %}{{ column }} as key_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
            from {{ new_rows }}
        ) as fresh on
            {% for column in columns %}{{ 'and' if not loop.first }} {{ column }} = fresh.key_{{ loop.index }} {% endfor %}
        {% if arguments.incremental_predicates %}where ({{ arguments.incremental_predicates | join(') and (') }}){% endif %}
    {% endset %}
    {{ return([delete, insert]) }}
{% endmacro %}
