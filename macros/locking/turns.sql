{#
  One run at a time. On DuckDB a lock file sees to that. On a server, dbt reconnects for every node,
  so no one lock can span its run. Instead a run starts only while no other is writing and records
  its id, and each node holds a lock and checks that id. Should a second run slip in between two
  nodes, the first stops at its next one. `hathifiles update` holds a run lock throughout.

  The same check stops every node after begin_run has refused, which dbt 1.7 would not.
#}

{% macro take_turn() %}
    {% if is_mysql() and not env_var('HATHIFILES_HOLDS_RUN_LOCK', '') %}
        {% set has_run_lock = first_value('select get_lock(' ~ run_lock_name(target.schema) ~ ', 0)') %}
        {% if not has_run_lock or first_value(busy_connection(target.schema)) %}
            {% do exceptions.raise_compiler_error(
                'Another run is writing to ' ~ target.schema ~ '. Nothing was changed. Try again when it ends.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro announce_turn() %}
    {% do run_query(set_state(staging_schema(), is_mysql(), 'run', invocation_id)) %}
    {% if is_mysql() %}{% do run_query('commit') %}{% endif %}
{% endmacro %}

{% macro hold_turn() %}
    {% if execute and is_writing_command() %}
        {% if is_mysql() %}
            {% call statement('take_slot', fetch_result=true, auto_begin=false) %}
                select case
                    {% for slot in range(slot_count() | int) %}
                        when get_lock({{ lock_name(target.schema, slot) }}, 0) then 1
                    {% endfor %}
                end
            {% endcall %}
            {# End the snapshot that compiling began, so as to see the newest id. #}
            {% do run_query('commit') %}
        {% endif %}
        {% if read_state('run') != invocation_id %}
            {% do exceptions.raise_compiler_error(
                'Left as it is: this run was refused at its start, or another run has begun since.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
