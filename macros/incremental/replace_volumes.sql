{#
  An incremental strategy: each volume that a new load touched ends with exactly its new rows, which
  may be none. dbt's own strategies would keep the rows of a removed volume, or of one that lost its ISBNs.
#}
{% macro get_incremental_replace_volumes_sql(arguments) %}
    {% set table, new_rows = arguments.target_relation, arguments.temp_relation %}
    {% set touched = htids_touched_after(applied_load_id()) %}
    {% if is_mysql() and is_declared() %}
        {{ return(mysql_update_in_place(table, new_rows, touched)) }}
    {% endif %}
    {{ return(in_order([
        delete_keys(table, 'htid', touched),
        get_insert_into_sql(table, new_rows, arguments.dest_columns),
    ])) }}
{% endmacro %}

{# Updating a row, instead of deleting and inserting it, spares each index whose column is unchanged. #}
{% macro mysql_update_in_place(table, new_rows, touched) %}
    {% set other_keys = model.config.meta.primary_key | reject('eq', 'htid') | list %}
    {% set join_old %}straight_join {{ table }} on {{ table }}.htid = touched.htid{% endset %}
    {% set join_new %}
        left join {{ new_rows }} as kept on kept.htid = touched.htid
        {% for key in other_keys %}and kept.{{ key }} = {{ table }}.{{ key }} {% endfor %}
    {% endset %}
    {% set delete_stale %}
        delete {{ table }} from ({{ touched }}) as touched
        {# Where the key allows it, the new rows come first, so that only the rows to delete are read. #}
        {{ join_old ~ join_new if other_keys else join_new ~ join_old }}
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
