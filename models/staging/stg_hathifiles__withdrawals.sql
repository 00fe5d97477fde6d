-- One row per load that was taken back or replaced by a correction, with the load that did it.
select
    withdrawals.withdrawn_load_id,
    withdrawals.load_id
from {{ source('hathifiles', 'withdrawals') }} as withdrawals
inner join {{ source('hathifiles', 'loads') }} as loads on withdrawals.load_id = loads.load_id
