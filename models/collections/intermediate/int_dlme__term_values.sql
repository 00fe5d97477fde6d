-- One row per version and value of a field that has a vocabulary, or term that the vocabulary lacks.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('version_key', ref('int_dlme__versions')) }}",
) }}

with pending as (
    select * from {{ ref('int_dlme__versions') }}
    {% if is_incremental() %}
        where {{ chosen_condition() }} and version_key not in (select held.version_key from {{ this }} as held)
    {% endif %}
),

given as (
    select
        pending.version_key,
        pending.terms_digest,
        fields.vocabulary,
        found.field,
        found.role,
        found.language,
        found.value,
        found.details as term,
        -- Narrow types come first, so that a facet pairs one with its own broad type.
        found.position + case when fields.vocabulary = 'broad_type' then 1000000 else 0 end as turn
    from pending
    cross join {{ ref('dlme_fields') }} as fields
    inner join {{ ref('int_dlme__rule_values') }} as found
        on pending.version_key = found.version_key and fields.field = found.field
    where fields.vocabulary not in ('none', 'language') and found.role in ('term', 'wording')
),

translated as (
    select
        given.version_key,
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
        version_key,
        min(turn) as first_turn,
        min(case when vocabulary = 'type' and not is_vague then turn end) as first_specific_turn
    from translated
    where vocabulary in ('type', 'broad_type')
    group by version_key
),

chosen as (
    select
        translated.version_key,
        translated.field,
        translated.language,
        translated.value,
        translated.turn * 1000 + translated.part as turn
    from translated
    left join leading_types on translated.version_key = leading_types.version_key
    where
        not (translated.is_vague and leading_types.first_specific_turn is not null)
        and (
            translated.field <> 'cho_type_facet'
            or translated.turn = coalesce(leading_types.first_specific_turn, leading_types.first_turn)
        )
    union all
    -- A place or a period keeps the provider's wording. A type or a material has none to keep.
    select version_key, field, language, value, cast(turn as {{ bigint_type() }}) * 1000000
    from untranslated
    where role = 'wording' or language <> ''
)

select
    version_key,
    field,
    'value' as role,
    language,
    row_number() over (partition by version_key, field, language order by min(turn)) as position,
    value,
    '' as details
from chosen
group by version_key, field, language, value

union all

select version_key, field, 'unknown', '', turn, left(value, 255), vocabulary
from untranslated
where role = 'term'
