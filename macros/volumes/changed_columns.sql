{# The columns of hf whose raw fields differ between two landed rows, joined by commas. #}
{% macro changed_columns(one, other) %}
    {% set columns = graph.nodes['model.hathifiles.hf'].columns | list if execute else [] %}
    concat_ws(
        ','
        {%- for field, column in zip(raw_fields().split(), columns[1:]) -%}
            ,
            case when {{ differs(one ~ '.' ~ field, other ~ '.' ~ field) }} then '{{ column }}' end
        {%- endfor %}
    )
{% endmacro %}

{# SQL for the last load that hf has applied. History stops there, so that the two agree. #}
{% macro load_id_in_hf() -%}
    (select load_id from {{ staging_schema() }}.hathifiles_progress where model = 'hf')
{%- endmacro %}
