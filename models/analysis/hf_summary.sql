-- One row per facet of the corpus and value of it.
{% set code_facets = {
    'rights': 'rights_code',
    'provider': 'content_provider_code',
    'language': 'lang_code',
    'format': 'bib_fmt',
} %}

with centuries as (
    select
        case when rights_date_used < 9999 then rights_date_used - rights_date_used % 100 end as first_year,
        count(*) as volume_count
    from {{ ref('hf') }}
    group by rights_date_used
)

select
    'century' as facet,
    coalesce(concat(first_year), '') as value,
    cast(sum(volume_count) as {{ bigint_type() }}) as volume_count
from centuries
group by first_year

union all

select
    'open_in' as facet,
    open_in as value,
    count(*) as volume_count
from {{ ref('hf_access') }}
group by open_in

{% for facet, column in code_facets.items() %}
    union all

    select
        '{{ facet }}' as facet,
        {{ column }} as value,
        count(*) as volume_count
    from {{ ref('hf') }}
    group by {{ column }}
{% endfor %}

{% for kind in ['oclc', 'lccn', 'issn', 'isbn'] %}
    union all

    select
        'identifier' as facet,
        '{{ kind | upper }}' as value,
        count(distinct htid) as volume_count
    from {{ ref('hf_' ~ kind) }}
{% endfor %}
