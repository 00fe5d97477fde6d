{# dbt rebuilds an incremental model only when asked. We also rebuild one that is outdated, or far behind. #}
{% macro should_full_refresh() %}
    {{ return(dbt.should_full_refresh() or is_outdated(model) or is_far_behind(model)) }}
{% endmacro %}
