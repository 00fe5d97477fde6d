{# A number that stands for a row's values, to be summed and compared within one query. #}
{% macro checksum(columns) %}{{ return(adapter.dispatch('checksum')(columns | join(', '))) }}{% endmacro %}
{% macro duckdb__checksum(columns) %}hash({{ columns }}){% endmacro %}
{% macro mysql__checksum(columns) %}crc32(concat_ws(' ', {{ columns }})){% endmacro %}
{% macro mariadb__checksum(columns) %}{{ mysql__checksum(columns) }}{% endmacro %}
