-- hf has exactly each volume's row in force, in all 26 columns.
{{ config(tags=['hathifiles'], where='__volumes_to_test__') }}

{% set copied = [
    'htid', 'access', 'rights_code', 'bib_num', 'description', 'source', 'title', 'imprint', 'rights_reason',
    'rights_timestamp', 'us_gov_doc_flag', 'rights_date_used', 'pub_place', 'lang_code', 'bib_fmt',
    'collection_code', 'content_provider_code', 'responsible_entity_code', 'digitization_agent_code',
    'access_profile_code', 'author',
] %}
{% set lists = {
    'source_bib_num': normalised('source_bib_num'),
    'oclc': normalised('oclc_num'),
    'isbn': normalised('isbn'),
    'issn': normalised('issn'),
    'lccn': normalised('lccn'),
} %}

{% set expected %}
    select htid, {{ checksum(copied + lists.values() | list) }} as checksum
    from {{ ref('int_volumes__current') }}
    where {{ staged_rows_to_test() }}
{% endset %}

{% set found %}
    select htid, {{ checksum(copied + lists.keys() | list) }} as checksum
    from {{ get_where_subquery(ref('hf')) }}
{% endset %}

{{ differing_volumes(expected, found) }}
