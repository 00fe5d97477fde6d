{# Before any node runs: check that the database is ours to write, and make the staging tables. #}
{% macro begin_run() %}
    {% if execute and is_writing_command() %}
        {% do refuse_unverified_connection() %}
        {% do take_turn() %}
        {% set found = read_state('format_version') %}
        {% if found and found | int > format_version() | int %}
            {% do exceptions.raise_compiler_error(newer_format_message(found)) %}
        {% endif %}
        {% do refuse_foreign_tables() %}
        {% do refuse_late_gate_tests() %}
        {% if found != format_version() %}{% do create_staging() %}{% endif %}
        {% do prepare_collections() %}
        {% do refuse_to_empty_tables() %}
        {% do notice_restore() %}
        {% do check_for_open_transactions() %}
        {% do announce_turn() %}
    {% endif %}
{% endmacro %}

{% macro is_writing_command() %}
    {{ return(flags.WHICH in ['build', 'retry', 'run', 'seed', 'snapshot', 'test']) }}
{% endmacro %}

{% macro refuse_unverified_connection() %}
    {% if is_mysql() and env_var('MARIADB_HATHIFILES_RW_SSL_CA', '') and not first_value('select @is_hathifiles_session') %}
        {% do exceptions.raise_compiler_error(
            "dbt-mysql cannot check the server's certificate. Nothing was changed. In your profiles.yml, change"
            ~ ' `type: ' ~ target.type ~ '` to `type: hathifiles_' ~ target.type ~ '`.'
        ) %}
    {% endif %}
{% endmacro %}

{% macro create_staging() %}
    {% if staging_schema().schema != target.schema %}
        {% do run_query('create schema if not exists ' ~ staging_schema()) %}
    {% endif %}
    {% for statement in staging_ddl(staging_schema(), is_mysql()).split(';') %}
        {% do run_query(statement) %}
    {% endfor %}
{% endmacro %}

{# With nothing landed, a filled table is someone else's, or its staging tables are elsewhere. #}
{% macro refuse_to_empty_tables() %}
    {% if newest_load_id() > 0 %}{{ return(none) }}{% endif %}
    {% for node in our_volume_tables() | sort(attribute='name') %}
        {% set table = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if table and first_value('select 1 from ' ~ table ~ ' limit 1') %}
            {% do exceptions.raise_compiler_error(
                table ~ ' has rows, but nothing has landed in ' ~ staging_schema() ~ ', so a build would'
                ~ ' empty it. Nothing was changed. Check that these are the right databases.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
