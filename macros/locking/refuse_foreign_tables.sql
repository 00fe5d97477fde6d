{# A server's database is shared: never build over a table that we did not make. #}
{% macro refuse_foreign_tables() %}{% do adapter.dispatch('refuse_foreign_tables')() %}{% endmacro %}

{% macro duckdb__refuse_foreign_tables() %}{% endmacro %}

{% macro mysql__refuse_foreign_tables() %}
    {% set wanted = [] %}
    {% for node in graph.nodes.values() if node.resource_type != 'test'
        and ('hathifiles' in node.tags or ('collections' in node.tags and builds_collections())) %}
        {% do wanted.append(node.alias) %}
    {% endfor %}
    {% set foreign = [] %}
    {% for name, is_view, is_ours in run_query(relation_owners(target.schema)) %}
        {% if name in wanted and not is_ours %}{% do foreign.append(name) %}{% endif %}
    {% endfor %}
    {% if foreign %}
        {% do exceptions.raise_compiler_error(
            target.schema ~ ' holds tables that this project did not make: ' ~ foreign | sort | join(', ')
            ~ ". They were left as they are. If they are the Ruby loader's, `hathifiles update` with a"
            ~ ' full file takes them over; otherwise rename them, or use another database.'
        ) %}
    {% endif %}
{% endmacro %}

{% macro mariadb__refuse_foreign_tables() %}{% do mysql__refuse_foreign_tables() %}{% endmacro %}
