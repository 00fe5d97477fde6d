-- One row per page of about ten titles that hf has or once had. A server scans pages much faster than rows.
-- depends_on: {{ ref('hf') }}
{{ config(materialized='incremental') }}

-- Repeats go first. To sort the staged rows themselves, a server would write a kilobyte for each.
with titles as (
    select distinct
        landed.bib_num,
        {{ exact('landed.title') }} as title,
        {{ exact('landed.author') }} as author
    from {{ ref('stg_hathifiles__rows') }} as landed
    {% if is_incremental() %}
        left join {{ ref('stg_hathifiles__rows') }} as previous
            -- For speed: with only one `=` in a join, DuckDB skips the rows that cannot match.
            on landed.htid = previous.htid and previous.load_id between landed.previous_load_id and landed.previous_load_id
    {% endif %}
    where landed.load_id between 1 and {{ hf_load_id() }} and not landed.is_removed
    {% if is_incremental() %}
        and landed.load_id > {{ applied_load_id() }}
        -- Most changes are to the rights, and need no new line.
        and (
            previous.bib_num is null
            or landed.bib_num <> previous.bib_num
            or {{ differs('landed.title', 'previous.title') }}
            or {{ differs('landed.author', 'previous.author') }}
        )
    {% endif %}
),

openings as (
    select
        bib_num,
        title,
        author,
        -- Up to the first punctuation mark, without trailing spaces.
        {{ first_match('title', '^[\\p{L}\\p{M}\\p{N} -]*[\\p{L}\\p{M}\\p{N}-]') }} as opening
    from titles
),

pages as (
    select
        -- Short titles rank first, so a search for a common word can stop after their pages.
        least(length(opening) - length(replace(opening, ' ', '')) + 1, 20) as opening_word_count,
        floor(bib_num / 256) as page_number,
        {{ joined_lines("concat_ws('\t', bib_num, title, author)") }} as titles
    from openings
    group by opening_word_count, page_number
),

folded_pages as (
    select
        opening_word_count,
        page_number,
        {{ folded('titles') }} as titles
    from pages
)

select
    opening_word_count,
    {{ hf_load_id() }} as load_id,
    cast(page_number as {{ bigint_type() }}) as page_number,
    {{ is_folded('titles') }} as is_folded,
    titles
from folded_pages
order by opening_word_count, page_number
