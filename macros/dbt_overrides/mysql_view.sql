{# dbt's own view materialization renames the live view away first, so readers can find it missing. #}
{% materialization view, adapter='mysql' %}{{ return(mysql_view()) }}{% endmaterialization %}
{% materialization view, adapter='mariadb' %}{{ return(mysql_view()) }}{% endmaterialization %}

{% macro mysql_view() %}
    {% set view, existing = this.incorporate(type='view'), load_cached_relation(this) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% if existing and not existing.is_view %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% if config.get('contract').enforced %}{% do get_assert_columns_equivalent(sql) %}{% endif %}
    {% set is_marked = ('hathifiles' in model.tags or 'collections' in model.tags) and not model.name.startswith(('stg_', 'int_')) %}
    {% call statement('main') %}
        create or replace view {{ view }} as
        {{ 'select * from (\n' ~ sql ~ '\n) as ' ~ view_mark() if is_marked else sql }}
    {% endcall %}
    {% do apply_grants(view, config.get('grants'), should_revoke(existing, false)) %}
    {% do persist_docs(view, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [view]}) }}
{% endmacro %}
