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

{# The server sizes a column by the first rows that it saw; later ones may need more room. #}
{% macro mysql_widen_columns(table, new_rows) %}
    {% set current = {} %}
    {% for column in adapter.get_columns_in_relation(table) %}
        {% do current.update({column.name: mysql_room(column.dtype)}) %}
    {% endfor %}
    {% for column in adapter.get_columns_in_relation(new_rows) if column.name in current %}
        {% set had, needs = current[column.name], mysql_room(column.dtype) %}
        {% if had.kind == needs.kind and had.size < needs.size %}
            {% do alter_column_type(table, column.name, column.dtype) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{% macro mysql_room(column_type) %}
    {% set name, length = modules.re.match('([a-z]+)[(]?([0-9]*)', column_type).groups() %}
    {% for kind in [
        ['char', 'varchar', 'text', 'mediumtext', 'longtext'],
        ['tinyint', 'smallint', 'mediumint', 'int', 'bigint'],
    ] if name in kind %}
        {{ return({'kind': kind[0], 'size': [kind.index(name), length | int if 'char' in name else 0]}) }}
    {% endfor %}
    {{ return({'kind': name, 'size': []}) }}
{% endmacro %}
