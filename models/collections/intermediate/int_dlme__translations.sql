-- One row per set of translation maps, provider's term and value that the term adds to a record.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('terms_digest', source('collections', 'mappings')) }}",
) }}

with terms as (
    select terms_digest, map_name, term, position, value, value_key from {{ ref('int_dlme__terms') }}
    {% if is_incremental() %}
        where terms_digest not in (select held.terms_digest from {{ this }} as held)
    {% endif %}
),

-- What each term means, in both languages. An empty meaning is known, and adds nothing.
concepts as (
    select
        named.terms_digest,
        fields.vocabulary,
        fields.field,
        named.term,
        named.position,
        named.value as english,
        named.value_key,
        arabic.value as arabic
    from terms as named
    inner join {{ ref('dlme_fields') }} as fields on named.map_name = fields.vocabulary
    left join terms as arabic
        on
            named.terms_digest = arabic.terms_digest
            and arabic.map_name = concat(named.map_name, '_arabic')
            and named.value_key = arabic.term
            and arabic.position = 1
    left join {{ ref('dlme_vocabulary') }} as listed
        on named.map_name = listed.vocabulary and named.value = listed.english
    -- The site refuses a type that its profile lacks, and some of DLME's own maps give one.
    where
        fields.vocabulary in ('material', 'place', 'period')
        or (fields.vocabulary in ('type', 'broad_type') and (named.value = '' or listed.english is not null))
),

broader as (
    select
        narrow.terms_digest,
        narrow.term,
        narrow.position,
        link.position as broad_position,
        narrow.english as narrow_english,
        narrow.arabic as narrow_arabic,
        broad.english,
        broad.arabic
    from concepts as narrow
    inner join terms as link
        on
            narrow.terms_digest = link.terms_digest
            and link.map_name = 'broad_type_of'
            and narrow.value_key = link.term
    inner join concepts as broad
        on narrow.terms_digest = broad.terms_digest and broad.vocabulary = 'broad_type' and link.value_key = broad.term
    where narrow.vocabulary = 'type'
),

bilingual as (
    select terms_digest, vocabulary, term, position, english as concept, field, 1 as part, english, arabic
    from concepts
    union all
    select terms_digest, vocabulary, term, position, english, 'cho_type_facet', 1, english, arabic
    from concepts
    where vocabulary = 'broad_type'
    union all
    select terms_digest, 'type', term, position, narrow_english, 'cho_edm_type', broad_position, english, arabic
    from broader
    union all
    select terms_digest, 'type', term, position, narrow_english, 'cho_type_facet', 1, english, arabic
    from broader
    where broad_position = 1
    union all
    select
        terms_digest, 'type', term, position, narrow_english, 'cho_type_facet', 2,
        concat(english, ':', narrow_english),
        case when narrow_arabic <> '' then concat(arabic, ':', narrow_arabic) end
    from broader
    where broad_position = 1
),

-- PeriodO is asked for a period's preferred name, or for the provider's wording if it has none.
addresses as (
    select periods.terms_digest, periods.term, periods.position, link.position as part, link.value
    from concepts as periods
    inner join terms as link
        on periods.terms_digest = link.terms_digest and link.map_name = 'periodo' and periods.value_key = link.term
    where periods.vocabulary = 'period'
    union all
    select link.terms_digest, link.term, 1, link.position, link.value
    from terms as link
    left join terms as periods
        on link.terms_digest = periods.terms_digest and periods.map_name = 'period' and link.term = periods.term
    where link.map_name = 'periodo' and periods.term is null
)

select terms_digest, vocabulary, term, position, field, 'en' as language, part, concept, english as value
from bilingual
union all
select terms_digest, vocabulary, term, position, field, 'ar-Arab', part, concept, arabic
from bilingual
where arabic <> ''
union all
select terms_digest, 'period', term, position, 'cho_periodo_period', '', part, '', value
from addresses
