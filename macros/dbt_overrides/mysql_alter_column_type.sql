{# dbt's default sends four statements at once, which the connector cannot take. #}
{% macro mysql__alter_column_type(relation, column_name, new_column_type) %}
    {% set collation = first_value(
        "select collation_name from information_schema.columns where table_schema = '" ~ relation.schema
        ~ "' and table_name = '" ~ relation.identifier ~ "' and column_name = '" ~ column_name ~ "'"
    ) %}
    {% call statement('alter_column_type') %}
        alter table {{ relation }} modify {{ adapter.quote(column_name) }} {{ new_column_type }}
        {% if collation and ('char' in new_column_type or 'text' in new_column_type) %}collate {{ collation }}{% endif %}
    {% endcall %}
{% endmacro %}

{% macro mariadb__alter_column_type(relation, column_name, new_column_type) %}
    {% do mysql__alter_column_type(relation, column_name, new_column_type) %}
{% endmacro %}
