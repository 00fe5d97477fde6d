{% macro differs(one, other) %}{{ return(adapter.dispatch('differs')(one, other)) }}{% endmacro %}
{% macro duckdb__differs(one, other) %}{{ one }} <> {{ other }}{% endmacro %}
{% macro mysql__differs(one, other) %}cast({{ one }} as binary) <> cast({{ other }} as binary){% endmacro %}
{% macro mariadb__differs(one, other) %}{{ mysql__differs(one, other) }}{% endmacro %}
