{# While taking over from the Ruby loader, models are built and tested under other names. #}
{% macro generate_alias_name(custom_alias_name=none, node=none) -%}
    {% set prefix = var('takeover_prefix', '') if node.resource_type == 'model' and node.name.startswith('hf') else '' %}
    {{ return(prefix ~ dbt.generate_alias_name(custom_alias_name, node) | trim) }}
{%- endmacro %}
