-- One row per volume: where it may be read, and at what address.
select
    htid,
    bib_num,
    title,
    description,
    rights_code,
    case
        when rights_code = 'icus' and not access then 'outside_us'
        when not access then 'closed'
        when rights_code = 'pdus' then 'us'
        else 'everywhere'
    end as open_in,
    concat('https://hdl.handle.net/2027/', htid) as volume_url,
    concat(
        'https://catalog.hathitrust.org/Record/',
        repeat('0', greatest(9 - length(concat(bib_num)), 0)),
        bib_num
    ) as record_url
from {{ ref('hf') }}
