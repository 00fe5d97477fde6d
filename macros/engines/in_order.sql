{# Several statements, as an incremental strategy returns them. A server's connector takes one at a time. #}
{% macro in_order(statements) %}{{ return(statements if is_mysql() else statements | join(';\n')) }}{% endmacro %}
