-- Each volume in force is in hf, with the record number and rights that were landed for it.
{{ config(tags=['hathifiles']) }}

with landed as (
    {{ volumes_landed_after(tested_load_id()) }}
)

select
    landed.htid,
    landed.load_id,
    landed.line_number,
    landed.rights_code as landed_rights_code,
    hf.rights_code as hf_rights_code
from landed
left join {{ ref('hf') }} as hf on landed.htid = hf.htid
where
    landed.load_id <= {{ applied_load_ids() | max }}
    and (hf.htid is null or landed.rights_code <> hf.rights_code or landed.bib_num <> hf.bib_num)
