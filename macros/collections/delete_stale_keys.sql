{#
  A post-hook for a model whose key stands for all that its rows were made from. Such rows never
  change: the model appends the keys that it lacks, and this deletes those that `current` no longer has.
#}
{% macro delete_stale_keys(key, current) %}
    {% set stale %}
        select {{ key }} from (select distinct {{ key }} from {{ this }}) as held
        where {{ key }} not in (select {{ key }} from {{ current }})
    {% endset %}
    {{ delete_keys(this, key, stale) }}
{% endmacro %}
