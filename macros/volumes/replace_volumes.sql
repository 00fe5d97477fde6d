{#
  The incremental strategy of the volume tables: each touched htid ends with exactly its new rows,
  which may be none. dbt's own strategies would miss a removed volume, and one that lost its last ISBN.
#}
{% macro get_incremental_replace_volumes_sql(arguments) %}
    {{ return(adapter.dispatch('replace_volumes')(
        arguments.target_relation, arguments.temp_relation, htids_touched_after(applied_load_id())
    )) }}
{% endmacro %}

{% macro duckdb__replace_volumes(table, new_rows, touched) %}
    delete from {{ table }} where htid in ({{ touched }});
    insert into {{ table }} by name select * from {{ new_rows }}
{% endmacro %}

{# Rows that stay are updated in place, which spares every index whose column is unchanged. #}
{% macro mysql__replace_volumes(table, new_rows, touched) %}
    {% set delete_stale %}
        delete {{ table }} from ({{ touched }}) as touched
        {% if 'value' in model.config.meta.primary_key %}
            straight_join {{ table }} on {{ table }}.htid = touched.htid
            left join {{ new_rows }} as kept on kept.htid = touched.htid and kept.value = {{ table }}.value
        {% else %}
            {# In this order, only the rows that go are read. #}
            left join {{ new_rows }} as kept on kept.htid = touched.htid
            straight_join {{ table }} on {{ table }}.htid = touched.htid
        {% endif %}
        where kept.htid is null
    {% endset %}
    {% set upsert %}
        insert into {{ table }} select * from {{ new_rows }} as fresh
        on duplicate key update
            {% for column in model.columns %}
                {{ table }}.{{ column }} = fresh.{{ column }}{{ ',' if not loop.last }}
            {% endfor %}
    {% endset %}
    {{ return([delete_stale, upsert]) }}
{% endmacro %}

{% macro mariadb__replace_volumes(table, new_rows, touched) %}
    {{ return(mysql__replace_volumes(table, new_rows, touched)) }}
{% endmacro %}
