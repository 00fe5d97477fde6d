{#
  One run at a time. DuckDB's file lock sees to that. On a server, dbt reconnects for every node,
  so no one lock can span its run. Instead a run starts only while no other is writing and records
  its name, and each node holds a lock and checks that name. Should a second run slip in between
  two nodes, the first stops at its next one. `hathifiles update` holds the gate throughout, and
  hands its own name down in HATHIFILES_RUN.
#}

{% macro take_turn() %}
    {% if is_mysql() and not env_var('HATHIFILES_RUN', '') %}
        {% set has_gate = first_value('select get_lock(' ~ lock_name(target.schema, 'gate') ~ ', 0)') %}
        {% if not has_gate or first_value(busy_connection(target.schema)) %}
            {% do exceptions.raise_compiler_error(
                'Another run is writing to ' ~ target.schema ~ '. Nothing was changed. Try again when it ends.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro announce_turn() %}
    {% if is_mysql() %}
        {% do run_query(set_state(staging_schema(), true, 'run', run_name())) %}
        {% do run_query('commit') %}
    {% endif %}
{% endmacro %}

{% macro hold_turn() %}
    {% if execute and is_mysql() and is_writing_command() %}
        {% set take_slot %}
            select case
                {% for slot in range(slot_count() | int) %}
                    when get_lock({{ lock_name(target.schema, slot) }}, 0) then 1
                {% endfor %}
            end
        {% endset %}
        {% do run_query(take_slot) %}
        {# End the snapshot that compiling began, so as to see the newest name. #}
        {% do run_query('commit') %}
        {% if read_state('run') != run_name() %}
            {% do exceptions.raise_compiler_error(
                'Another run is writing to ' ~ target.schema ~ ', so this one stops. No table is left half changed.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro run_name() %}{{ return(env_var('HATHIFILES_RUN', '') or invocation_id) }}{% endmacro %}
