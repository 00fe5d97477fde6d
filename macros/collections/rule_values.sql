{#
  What a mapping's rules give for some versions, in long form. DuckDB runs the rules as a Python
  UDF. A server cannot, so `hathifiles transform` runs the same function and lands its results.
#}
{% macro rule_values(versions, records, mappings, mapped) %}
    {{ return(adapter.dispatch('rule_values')(versions, records, mappings, mapped)) }}
{% endmacro %}

{% macro duckdb__rule_values(versions, records, mappings, mapped) %}
    with held as materialized (
        select data_path, hold_mapping(plan) as handle
        from {{ mappings }} semi join {{ versions }} using (data_path)
    )

    select
        version_key,
        item[1] as field,
        item[2] as language,
        cast(item[3] as integer) as position,
        item[4] as value,
        item[5] as role,
        item[6] as details
    from (
        select version_key, unnest(from_json(map_record(handle, fields), '[["varchar"]]')) as item
        from {{ records }}
        inner join {{ versions }} using (data_path, record_key, harvest_id)
        inner join held using (data_path)
    )
{% endmacro %}

{% macro mysql__rule_values(versions, records, mappings, mapped) %}
    select {{ versions }}.version_key, item.*
    from {{ versions }}
    inner join {{ mapped }} as mapped using (data_path, record_key, harvest_id)
    inner join json_table(mapped.rule_values, '$[*]' columns (
        {% for name in ['field', 'language', 'position', 'value', 'role', 'details'] %}
            {{ name }} {{ 'integer' if name == 'position' else 'mediumtext character set utf8mb4 collate utf8mb4_general_ci' }}
            path '$[{{ loop.index0 }}]' error on error{{ ',' if not loop.last }}
        {% endfor %}
    )) as item on true
{% endmacro %}

{% macro mariadb__rule_values(versions, records, mappings, mapped) %}
    {{ mysql__rule_values(versions, records, mappings, mapped) }}
{% endmacro %}
