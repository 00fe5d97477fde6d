{% macro to_integer(text, digits) %}{{ return(adapter.dispatch('to_integer')(text, digits)) }}{% endmacro %}

{% macro duckdb__to_integer(text, digits) -%}
    case when regexp_full_match({{ text }}, '[0-9]{1,{{ digits }}}') then cast({{ text }} as integer) end
{%- endmacro %}

{% macro mysql__to_integer(text, digits) -%}
    case when {{ text }} regexp '^[0-9]{1,{{ digits }}}$' then cast({{ text }} as signed) end
{%- endmacro %}

{% macro mariadb__to_integer(text, digits) %}{{ mysql__to_integer(text, digits) }}{% endmacro %}
