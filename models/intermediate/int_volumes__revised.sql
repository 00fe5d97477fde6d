-- One row per volume that has a staging row besides that of the first load. Only these can have a history.
select distinct htid from {{ ref('stg_hathifiles__rows') }}
where load_id > 1 or load_id < 0
