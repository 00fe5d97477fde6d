{#
  A model is "declared" when its meta names a `primary_key`. Its table then takes its columns and
  types from the model's YAML, where the server would guess them. Meta may also list the columns
  that are `indexed`, and those that compare `exact`ly.
#}
{% macro is_declared() %}{{ return('primary_key' in model.config.meta) }}{% endmacro %}

{% macro mysql_create_and_fill(relation, temporary, statement_name) %}
    {% if is_declared() %}
        {% do mysql_create_declared(relation, temporary) %}
    {% endif %}
    {% call statement(statement_name) %}
        {% if is_declared() %}
            insert into {{ relation }} {{ sql }}
        {% else %}
            {{ get_create_table_as_sql(temporary, relation, sql) }}
        {% endif %}
    {% endcall %}
{% endmacro %}

{% macro mysql_create_declared(relation, temporary=false) %}
    {% set meta = model.config.meta %}
    {% call statement('create') %}
        create {{ 'temporary' if temporary }} table {{ relation }} (
            {% for column in model.columns.values() %}
                {{ adapter.quote(column.name) }}
                {{ {'text': 'mediumtext', 'timestamp': 'datetime'}.get(column.data_type, column.data_type) }}
                {{ 'collate utf8mb4_bin' if column.name in meta.get('exact', []) }},
            {% endfor %}
            primary key ({{ meta.primary_key | join(', ') }})
        ) {{ mysql_table_options() }}
    {% endcall %}
{% endmacro %}
