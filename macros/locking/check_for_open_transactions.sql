{#
  A server cannot replace a table or view that an open transaction has read. Finding that out before
  the first one changes leaves them all as they were. Renaming each and back takes the same locks.
#}
{% macro check_for_open_transactions() %}
    {% set renames = [] %}
    {% for id in selected_resources if is_mysql() and flags.WHICH != 'test' and id.startswith('model.') %}
        {% set node = graph.nodes[id] %}
        {% set live = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if live and (node.config.materialized != 'incremental' or flags.FULL_REFRESH or is_outdated(node)) %}
            {% set away = live.replace_path(identifier='hathifiles_being_checked') %}
            {% do renames.append(live ~ ' to ' ~ away ~ ', ' ~ away ~ ' to ' ~ live) %}
        {% endif %}
    {% endfor %}
    {% for pair in renames %}{% do run_query('rename table ' ~ pair) %}{% endfor %}
{% endmacro %}
