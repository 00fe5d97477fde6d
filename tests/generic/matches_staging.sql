{# An identifier table has exactly the normal values of one field of each volume's row in force. #}
{% test matches_staging(model, field) %}

{% set expected %}
    with volumes as (
        select htid, {{ normalised(field) }} as items
        from {{ ref('int_volumes__current') }}
        where {{ field }} <> '' and {{ staged_rows_to_test() }}
    )

    select htid, {{ checksum(['htid', 'value']) }} as checksum from {{ one_row_per_item('volumes', 'items') }}
{% endset %}

{% set found %}
    select htid, {{ checksum(['htid', 'value']) }} as checksum from {{ model }}
{% endset %}

{{ differing_volumes(expected, found) }}

{% endtest %}
