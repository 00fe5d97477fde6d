{#
  dbt builds a model under its own name. While the Ruby loader's tables still have those names,
  ours are built and tested under a prefix.
#}
{% macro generate_alias_name(custom_alias_name=none, node=none) -%}
    {% set is_ours = node.resource_type == 'model' and node.fqn[1] == 'marts' %}
    {{ return((var('takeover_prefix', '') if is_ours else '') ~ dbt.generate_alias_name(custom_alias_name, node) | trim) }}
{%- endmacro %}
