{#
  An identifier field's normal values, joined by commas. DuckDB calls the Python rules as UDFs.
  A server cannot, so landing runs the same rules and stores their results beside the raw fields.
#}
{% macro normalised(field) -%}
    {{ field ~ '_normalised' if is_mysql() else 'normalise_' ~ field ~ '(' ~ field ~ ')' }}
{%- endmacro %}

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
