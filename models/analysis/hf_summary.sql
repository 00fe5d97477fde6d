-- One row per facet of the corpus and value of it.
{% set code_facets = {
    'rights': 'rights_code',
    'provider': 'content_provider_code',
    'language': 'lang_code',
    'format': 'bib_fmt',
} %}
{% set identifiers = ['oclc', 'lccn', 'issn', 'isbn'] %}

with centuries as (
    select
        case when rights_date_used < 9999 then rights_date_used - rights_date_used % 100 end as first_year,
        count(*) as volume_count
    from {{ ref('hf') }}
    group by rights_date_used
),

identified as (
    select
        count(case when oclc <> '' then 1 end) as oclc_count,
        count(case when lccn <> '' then 1 end) as lccn_count,
        count(case when issn <> '' then 1 end) as issn_count,
        count(case when isbn <> '' then 1 end) as isbn_count
    from {{ ref('hf') }}
),

kinds as (
    {% for kind in identifiers %}
        select '{{ kind | upper }}' as kind {{ 'union all' if not loop.last }}
    {% endfor %}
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

union all

select
    'identifier' as facet,
    kinds.kind as value,
    case kinds.kind
        {% for kind in identifiers %}
            when '{{ kind | upper }}' then identified.{{ kind }}_count
        {% endfor %}
    end as volume_count
from identified
cross join kinds
