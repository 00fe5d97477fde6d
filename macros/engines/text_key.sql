{% macro text_key(text) %}{{ return(adapter.dispatch('text_key')(text)) }}{% endmacro %}
{% macro duckdb__text_key(text) %}cast('0x' || left(sha256({{ text }}), 15) as bigint){% endmacro %}
{% macro mysql__text_key(text) %}cast(conv(left(sha2({{ text }}, 256), 15), 16, 10) as signed){% endmacro %}
{% macro mariadb__text_key(text) %}{{ mysql__text_key(text) }}{% endmacro %}
