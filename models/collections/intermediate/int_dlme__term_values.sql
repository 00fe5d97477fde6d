-- One row per version and value of a field that has a vocabulary, or term that the vocabulary lacks.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('version_key', ref('int_dlme__versions')) }}",
) }}

with pending as (
    select versions.version_key, term_sets.term_set_key
    from {{ ref('int_dlme__versions') }} as versions
    inner join {{ ref('int_dlme__term_sets') }} as term_sets on versions.version_key = term_sets.version_key
    {% if is_incremental() %}
        where
            {{ chosen_condition() }}
            and versions.version_key not in (select held.version_key from {{ this }} as held)
    {% endif %}
),

-- Many records have the same terms, so one of them is translated for all.
examples as (
    select term_set_key, min(version_key) as version_key
    from pending
    group by term_set_key
),

given as (
    select
        examples.term_set_key,
        versions.terms_digest,
        fields.vocabulary,
        found.field,
        found.role,
        found.language,
        found.value,
        found.details as term,
        -- Narrow types come first, so that a facet pairs one with its own broad type.
        found.position + case when fields.vocabulary = 'broad_type' then 1000000 else 0 end as turn
    from examples
    -- Were the digest in `examples`, a server would index it, and try every translation on every example.
    inner join {{ ref('int_dlme__versions') }} as versions on examples.version_key = versions.version_key
    cross join {{ ref('dlme_fields') }} as fields
    inner join {{ ref('int_dlme__rule_values') }} as found
        on examples.version_key = found.version_key and fields.field = found.field
    where fields.vocabulary not in ('none', 'language') and found.role in ('term', 'wording')
),

translated as (
    select
        given.term_set_key,
        given.vocabulary,
        known.field,
        known.language,
        known.value,
        known.part,
        cast(given.turn as {{ bigint_type() }}) * 1000 + known.position as turn,
        given.vocabulary = 'type' and known.concept like 'Other %' as is_vague
    from given
    inner join {{ ref('int_dlme__translations') }} as known
        on given.terms_digest = known.terms_digest and given.vocabulary = known.vocabulary and given.term = known.term
    where known.value <> ''
),

untranslated as (
    select given.*
    from given
    left join {{ ref('int_dlme__translations') }} as known
        on
            given.terms_digest = known.terms_digest
            and given.vocabulary = known.vocabulary
            and given.term = known.term
            and given.field = known.field
    where known.term is null
),

-- "Other Texts" says nothing beside "Books".
leading_types as (
    select
        term_set_key,
        min(turn) as first_turn,
        min(case when vocabulary = 'type' and not is_vague then turn end) as first_specific_turn
    from translated
    where vocabulary in ('type', 'broad_type')
    group by term_set_key
),

chosen as (
    select
        translated.term_set_key,
        translated.field,
        translated.language,
        translated.value,
        translated.turn * 1000 + translated.part as turn
    from translated
    left join leading_types on translated.term_set_key = leading_types.term_set_key
    where
        not (translated.is_vague and leading_types.first_specific_turn is not null)
        and (
            translated.field <> 'cho_type_facet'
            or translated.turn = coalesce(leading_types.first_specific_turn, leading_types.first_turn)
        )
    union all
    -- A place or a period keeps the provider's wording. A type or a material has none to keep.
    select term_set_key, field, language, value, cast(turn as {{ bigint_type() }}) * 1000000
    from untranslated
    where role = 'wording' or language <> ''
),

numbered as (
    select
        term_set_key,
        field,
        'value' as role,
        language,
        row_number() over (partition by term_set_key, field, language order by min(turn)) as position,
        value,
        '' as details
    from chosen
    group by term_set_key, field, language, value
    union all
    select term_set_key, field, 'unknown', '', turn, left(value, 255), vocabulary
    from untranslated
    where role = 'term'
)

select
    pending.version_key,
    numbered.field,
    numbered.role,
    numbered.language,
    numbered.position,
    numbered.value,
    numbered.details
from pending
inner join numbered on pending.term_set_key = numbered.term_set_key
