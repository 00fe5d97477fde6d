{% macro is_mysql() %}{{ return(target.type in ['mariadb', 'mysql']) }}{% endmacro %}
