-- One row per file that is built and tested. The hook log_tested_loads adds those of this run.
{{ config(materialized='incremental') }}

{{ log_rows(ref('stg_hathifiles__loads'), this if is_incremental() else none) }}
