{# Where raw rows and the record of progress live, as SQL. _staging.yml names the same schema. #}
{% macro staging_schema() %}{{ return(adapter.dispatch('staging_schema')()) }}{% endmacro %}

{% macro duckdb__staging_schema() %}
    {{ return(api.Relation.create(database=target.database, schema='staging')) }}
{% endmacro %}

{% macro mysql__staging_schema() %}
    {{ return(api.Relation.create(schema=env_var('HATHIFILES_STAGING_DATABASE', '') or target.schema)) }}
{% endmacro %}

{% macro mariadb__staging_schema() %}{{ return(mysql__staging_schema()) }}{% endmacro %}

{% macro staging_has(table) %}
    {{ return(lasting_value(
        "select count(*) from information_schema.tables where table_name = '" ~ table
        ~ "' and table_schema = '" ~ staging_schema().schema ~ "'"
    ) > 0) }}
{% endmacro %}

{% macro read_state(name) %}
    {{ return(first_value(
        "select value from " ~ staging_schema() ~ ".hathifiles_state where name = '" ~ name ~ "'"
    ) if staging_has('hathifiles_state') else none) }}
{% endmacro %}
