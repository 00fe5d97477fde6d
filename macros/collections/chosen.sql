{# SQL for whether a row is of a collection that `hathifiles transform` was asked for. Plain dbt takes all. #}
{% macro chosen_condition(data_path='data_path') -%}
    {% set paths = env_var('HATHIFILES_DATA_PATHS', '').split() if execute else [] -%}
    {{ data_path ~ " in ('" ~ paths | join("', '") ~ "')" if paths else 'true' }}
{%- endmacro %}

{# An incremental strategy: the chosen collections end with exactly their new rows. #}
{% macro get_incremental_replace_chosen_sql(arguments) %}
    {{ return(in_order([
        'delete from ' ~ arguments.target_relation ~ ' where ' ~ chosen_condition(),
        get_insert_into_sql(arguments.target_relation, arguments.temp_relation, arguments.dest_columns),
    ])) }}
{% endmacro %}
