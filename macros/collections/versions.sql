{#
  A key stands for everything that its rows were made from, so they never change. A model adds the
  keys that it lacks, and drops those that are gone. It needs no record of its progress.
#}

{# The rows of int_dlme__versions that this model has yet to work on. #}
{% macro pending_versions() %}
    select * from {{ ref('int_dlme__versions') }}
    where {{ is_rebuilt() }} and {{ is_new('version_key') }}
{% endmacro %}

{% macro is_new(key) -%}
    {{ key ~ ' not in (select ' ~ key ~ ' from ' ~ this ~ ')' if is_incremental() else 'true' }}
{%- endmacro %}

{% macro get_incremental_keep_current_sql(arguments) %}
    {% set table, key = arguments.target_relation, arguments.unique_key %}
    {% set current = built_relation('int_dlme__versions') if key == 'version_key'
        else staging_schema() ~ '.collections_mappings' %}
    {% set gone %}
        select {{ key }} from (select distinct {{ key }} from {{ table }}) as held
        where {{ key }} not in (select {{ key }} from {{ current }})
    {% endset %}
    {{ return(delete_then_insert(delete_keys(table, key, gone), arguments)) }}
{% endmacro %}
