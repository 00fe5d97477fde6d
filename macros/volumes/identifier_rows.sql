{# One row per pending volume and normal value of an identifier field. #}
{% macro identifier_rows(field) %}
    with volumes as ({{ pending_volumes() }}),

    lists as (
        select htid, {{ normalised(field) }} as items
        from volumes
        where {{ field }} <> ''
    ),

    pairs as ({{ split_items('lists') }})

    select htid, value from pairs where value <> ''
{% endmacro %}
