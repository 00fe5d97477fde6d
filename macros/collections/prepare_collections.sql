{% macro builds_collections() %}
    {% for id in selected_resources if id in graph.nodes and 'collections' in graph.nodes[id].tags %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{# So that the feed's models build even before anything has been harvested. #}
{% macro prepare_collections() %}
    {% if builds_collections() %}
        {% set options = mysql_table_options() if is_mysql() else '' %}
        {% for statement in collections_ddl(staging_schema(), is_mysql(), options).split(';') %}
            {% do run_query(statement) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
