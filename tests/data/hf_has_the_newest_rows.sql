-- After a daily file: each volume that it touched is in hf as it was landed, and none is left out.
-- When everything is tested, hf_matches_loads covers this in one pass.
{{ config(tags=['hathifiles']) }}
{% set tested = tested_load_id() %}

with landed as (
    {{ volumes_landed_after(tested) }}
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
    {{ 'true' if tested else 'false' }}
    and (hf.htid is null or landed.rights_code <> hf.rights_code or landed.bib_num <> hf.bib_num)
