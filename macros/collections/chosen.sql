{# Whether a row is of a collection that `hathifiles transform` was asked for. Plain dbt takes all. #}
{% macro is_chosen(data_path='data_path') -%}
    {% set paths = env_var('HATHIFILES_DATA_PATHS', '').split() if execute else [] -%}
    {{ data_path ~ " in ('" ~ paths | join("', '") ~ "')" if paths else 'true' }}
{%- endmacro %}

{# The same for a model, which takes every collection when it is built anew. #}
{% macro is_rebuilt(data_path='data_path') %}{{ is_chosen(data_path) if is_incremental() else 'true' }}{% endmacro %}

{# An incremental strategy: the chosen collections end with exactly their new rows. #}
{% macro get_incremental_replace_chosen_sql(arguments) %}
    {{ return(delete_then_insert('delete from ' ~ arguments.target_relation ~ ' where ' ~ is_chosen(), arguments)) }}
{% endmacro %}

{% macro delete_then_insert(delete, arguments) %}
    {% set insert = 'insert into ' ~ arguments.target_relation ~ ' select * from ' ~ arguments.temp_relation %}
    {{ return([delete, insert] if is_mysql() else delete ~ ';\n' ~ insert) }}
{% endmacro %}
