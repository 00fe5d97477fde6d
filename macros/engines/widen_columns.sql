{# The server sizes a column by the first rows that it saw; later ones may need more room. #}
{% macro mysql_widen_columns(table, new_rows) %}
    {% set current = {} %}
    {% for column in adapter.get_columns_in_relation(table) %}
        {% do current.update({column.name: mysql_capacity(column.dtype)}) %}
    {% endfor %}
    {% for column in adapter.get_columns_in_relation(new_rows) if column.name in current %}
        {% set had, needs = current[column.name], mysql_capacity(column.dtype) %}
        {% if had.kind == needs.kind and had.size < needs.size %}
            {% do alter_column_type(table, column.name, column.dtype) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{% macro mysql_capacity(column_type) %}
    {% set name, length = modules.re.match('([a-z]+)[(]?([0-9]*)', column_type).groups() %}
    {% for kind in [
        ['char', 'varchar', 'text', 'mediumtext', 'longtext'],
        ['tinyint', 'smallint', 'mediumint', 'int', 'bigint'],
    ] if name in kind %}
        {{ return({'kind': kind[0], 'size': [kind.index(name), length | int if 'char' in name else 0]}) }}
    {% endfor %}
    {{ return({'kind': name, 'size': []}) }}
{% endmacro %}
