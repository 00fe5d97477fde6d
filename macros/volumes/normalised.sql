{#
  An identifier field's normal values, joined by commas. DuckDB calls the Python rules as UDFs.
  A server cannot, so landing runs the same rules and stores their results beside the raw fields.
#}
{% macro normalised(field) %}{{ return(adapter.dispatch('normalised')(field)) }}{% endmacro %}

{% macro duckdb__normalised(field) -%}
    case
        when {{ field }} = '' then ''
        when regexp_full_match({{ field }}, settled_pattern('{{ field }}')) then {{ field }}
        else normalise_{{ field }}({{ field }})
    end
{%- endmacro %}

{% macro mysql__normalised(field) %}{{ field }}_normalised{% endmacro %}
{% macro mariadb__normalised(field) %}{{ mysql__normalised(field) }}{% endmacro %}

{# The staging columns that `normalised` reads. #}
{% macro identifier_columns() -%}
    {% for field in identifier_fields().split() -%}
        {{ field }}, {{ field ~ '_normalised, ' if is_mysql() }}
    {%- endfor %}
{%- endmacro %}

{# SQL for the stamp of the rules that `normalised` applies. #}
{% macro identifier_rules() -%}
    {% if is_mysql() -%}
        coalesce((select value from {{ staging_schema() }}.hathifiles_state where name = 'identifier_rules'), '')
    {%- else -%}
        identifier_rules()
    {%- endif %}
{%- endmacro %}
