-- One row per collection, field and term that could not be looked up or read.
select
    versions.data_path,
    missed.field,
    missed.vocabulary,
    missed.term,
    count(*) as record_count
from {{ ref('int_dlme__unknown_terms') }} as missed
inner join {{ ref('int_dlme__versions') }} as versions on missed.version_key = versions.version_key
group by versions.data_path, missed.field, missed.vocabulary, missed.term
