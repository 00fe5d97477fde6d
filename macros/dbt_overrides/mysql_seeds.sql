{#
  dbt gives a seed no primary key, and truncates it, so readers can find it empty.
  A declared seed gets its key, and is refilled in one transaction.
#}
{% macro mysql__create_csv_table(model, agate_table) %}
    {{ return(mysql_create_declared(this) if is_declared() else default__create_csv_table(model, agate_table)) }}
{% endmacro %}

{% macro mysql__reset_csv_table(model, full_refresh, old_relation, agate_table) %}
    {% if not is_declared() %}
        {{ return(default__reset_csv_table(model, full_refresh, old_relation, agate_table)) }}
    {% endif %}
    {% call statement('empty_seed') %}delete from {{ old_relation }}{% endcall %}
{% endmacro %}

{% macro mariadb__create_csv_table(model, agate_table) %}
    {{ return(mysql__create_csv_table(model, agate_table)) }}
{% endmacro %}

{% macro mariadb__reset_csv_table(model, full_refresh, old_relation, agate_table) %}
    {{ return(mysql__reset_csv_table(model, full_refresh, old_relation, agate_table)) }}
{% endmacro %}
