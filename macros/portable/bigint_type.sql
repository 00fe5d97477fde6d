{# The name by which `cast` knows a 64-bit integer. #}
{% macro bigint_type() %}{{ 'signed' if is_mysql() else 'bigint' }}{% endmacro %}
