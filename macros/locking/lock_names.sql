{# Python renders this file too, with plain Jinja, so it may use nothing of dbt's. #}

{# A server's named locks die with their connection. MySQL allows a name 64 characters. #}
{% macro lock_name(database, lock) -%}
    concat('hathifiles:', left(sha2('{{ database }}', 256), 32), ':{{ lock }}')
{%- endmacro %}

{% macro run_lock_name(database) %}{{ lock_name(database, 'gate') }}{% endmacro %}

{# Each dbt thread holds one of these locks while it writes. #}
{% macro slot_count() %}32{% endmacro %}

{# The id of a connection on which dbt is writing, or null. #}
{% macro busy_connection(database) %}
    select coalesce(
        {% for slot in range(slot_count() | int) %}
            is_used_lock({{ lock_name(database, slot) }}){{ ',' if not loop.last }}
        {% endfor %}
    )
{% endmacro %}
