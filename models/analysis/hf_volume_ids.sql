-- One row per volume, with its htid in the two parts by which HathiTrust's rights tables are keyed.
select
    htid,
    left(htid, greatest(instr(htid, '.') - 1, 0)) as namespace,
    substr(htid, instr(htid, '.') + 1) as id
from {{ ref('hf') }}
