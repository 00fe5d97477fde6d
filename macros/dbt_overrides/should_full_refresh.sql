{# dbt rebuilds an incremental model only when asked. We also rebuild one whose rows are outdated. #}
{% macro should_full_refresh() %}
    {{ return(dbt.should_full_refresh() or is_outdated(model)) }}
{% endmacro %}
