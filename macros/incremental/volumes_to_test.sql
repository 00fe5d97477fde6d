{# The condition for which `__volumes_to_test__` stands in a test's `where`. #}
{% macro volumes_to_test(relation) %}
    {% set after, last = load_range_to_test() %}
    {% set conditions = [few_rows(relation, 'htid in (' ~ htids_touched_after(after) ~ ')')] if after else [] %}
    {% if last is not none %}{% do conditions.append('htid not in (' ~ htids_touched_after(last) ~ ')') %}{% endif %}
    {{ return(conditions | join(' and ') or 'true') }}
{% endmacro %}

{# The same volumes, as a quicker condition on their staged rows. #}
{% macro staged_rows_to_test() %}
    {% set after, last = load_range_to_test() %}
    {{ return('load_id > ' ~ after ~ ('' if last is none else ' and load_id <= ' ~ last)) }}
{% endmacro %}

{#
  Returns [after, last]: test the volumes last changed in that range of loads. 0 and none mean no limit.
  The range stops at what the tables have applied, since they cannot be right about a later load.
#}
{% macro load_range_to_test() %}
    {% set tables = [] %}
    {% if execute and '__volumes_to_test__' in (config.get('where') or '') %}
        {% for id in model.depends_on.nodes if id in graph.nodes and is_volume_table(graph.nodes[id]) %}
            {% do tables.append(progress_of(graph.nodes[id])) %}
        {% endfor %}
    {% endif %}
    {% if not tables or none in tables %}{{ return([0, none]) }}{% endif %}
    {% set tested, applied = tables | map(attribute='tested') | min, tables | map(attribute='applied') | min %}
    {{ return([tested if tests_only_changes_after(tested) else 0, applied if applied < newest_load_id() else none]) }}
{% endmacro %}

{# Only `hathifiles update` narrows a test, and only after daily files alone. A rebuild sets `tested` to 0. #}
{% macro tests_only_changes_after(tested) %}
    {{ return(
        env_var('HATHIFILES_IS_UPDATE', '') != ''
        and 0 < tested < newest_load_id()
        and tested >= newest_load_id(condition="kind = 'full'")
    ) }}
{% endmacro %}
