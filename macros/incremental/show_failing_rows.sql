{# dbt only counts the rows that a test finds. An operator needs to see some. #}
{% macro show_failing_rows(results) %}
    {% for result in results if execute and result.node.resource_type == 'test' and result.status in ['fail', 'warn'] %}
        {% set lines = [
            'The test ' ~ result.node.name ~ (' failed' if result.status == 'fail' else ' warns')
            ~ ', on ' ~ '{:,}'.format(result.failures) ~ (' row:' if result.failures == 1 else ' rows such as:')
        ] %}
        {% for row in run_query('select * from (' ~ result.node.compiled_code ~ '\n) as found limit 5') %}
            {% set cells = [] %}
            {% for name, value in row.items() %}
                {% do cells.append(name ~ '=' ~ ('%r' | format(value) if value is string else value)) %}
            {% endfor %}
            {% do lines.append('  ' ~ cells | join(', ')) %}
        {% endfor %}
        {% do log(lines | join('\n'), info=true) %}
    {% endfor %}
{% endmacro %}
