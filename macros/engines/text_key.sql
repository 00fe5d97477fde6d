{% macro text_key(text) %}{{ return(adapter.dispatch('text_key')('left(md5(' ~ text ~ '), 15)')) }}{% endmacro %}
{% macro duckdb__text_key(digits) %}cast('0x' || {{ digits }} as bigint){% endmacro %}
{% macro mysql__text_key(digits) %}cast(conv({{ digits }}, 16, 10) as signed){% endmacro %}
{% macro mariadb__text_key(digits) %}{{ mysql__text_key(digits) }}{% endmacro %}
