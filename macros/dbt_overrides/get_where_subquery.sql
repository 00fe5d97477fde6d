{# A test's `where` is fixed text to dbt. Here `__volumes_to_test__` in it becomes this run's condition. #}
{% macro get_where_subquery(relation) %}
    {% set where = config.get('where') or '' %}
    {% if '__volumes_to_test__' not in where %}{{ return(dbt.get_where_subquery(relation)) }}{% endif %}
    {% set condition = where | replace('__volumes_to_test__', volumes_to_test(relation)) %}
    {{ return('(select * from ' ~ relation ~ ' where ' ~ condition ~ ') dbt_subquery') }}
{% endmacro %}
