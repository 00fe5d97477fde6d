{#
  A server takes minutes to look up every identifier's htid in hf. But hf lists each volume's
  identifiers, so two scans can show that a table has rows for just those volumes, and as many. Under
  `hathifiles update`, the look-ups run only where those checksums differ.
#}
{% macro default__test_relationships(model, column_name, to, field) %}
    {% set is_proven = execute and is_mysql() and is_update() and field == column_name == 'htid'
        and to.identifier == 'hf' and agrees_with_hf(model, to) %}
    {{ dbt.default__test_relationships(no_rows(model) if is_proven else model, column_name, to, field) }}
{% endmacro %}

{% macro agrees_with_hf(table, hf) %}
    {% set lists = {
        'hf_isbn': 'isbn', 'hf_issn': 'issn', 'hf_lccn': 'lccn', 'hf_oclc': 'oclc', 'hf_source_bib': 'source_bib_num'
    } %}
    {# A query over the touched volumes has no identifier. #}
    {% if table.identifier not in lists %}{{ return(false) }}{% endif %}
    {# `graph` lasts for one run, so one scan of hf serves all five tests. #}
    {% if 'hf_totals' not in graph %}
        {% set totals %}
            select
                {% for name, list in lists.items() %}
                    coalesce(sum(
                        crc32(htid) * (length({{ list }}) - length(replace({{ list }}, ',', '')) + ({{ list }} <> ''))
                    ), 0) as {{ name }}{{ ',' if not loop.last }}
                {% endfor %}
            from {{ hf }}
        {% endset %}
        {% do graph.update({'hf_totals': run_query(totals).rows[0]}) %}
    {% endif %}
    {{ return(first_value('select coalesce(sum(crc32(htid)), 0) from ' ~ table) == graph.hf_totals[table.identifier]) }}
{% endmacro %}
