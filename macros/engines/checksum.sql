{% macro checksum(columns) %}{{ return(adapter.dispatch('checksum')(columns | join(', '))) }}{% endmacro %}
{% macro duckdb__checksum(columns) %}hash({{ columns }}){% endmacro %}
{% macro mysql__checksum(columns) %}crc32(concat_ws('\t', {{ columns }})){% endmacro %}
{% macro mariadb__checksum(columns) %}{{ mysql__checksum(columns) }}{% endmacro %}
