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

{# A stamp that changes with the rules that `normalised` applies. #}
{% macro identifier_rules() %}
    {% set stored = 'select value from ' ~ staging_schema() ~ ".hathifiles_state where name = 'identifier_rules'" %}
    {{ return(first_value(stored if is_mysql() else 'select identifier_rules()')) }}
{% endmacro %}
