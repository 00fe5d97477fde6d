version: 2

sources:
  - name: hathifiles
    description: >
      What `python -m ingest` has landed from HathiTrust's monthly full files and daily updates.
      It is a complete history, so every table can be rebuilt from it.
    schema: >-
      {{ 'staging' if target.type == 'duckdb'
        else env_var('HATHIFILES_STAGING_DATABASE', '') or target.schema }}
    tables:
      - name: rows
        identifier: hathifiles_rows
        description: >
          One row per new or changed line, as its 26 raw fields, and one marker per volume that a
          full file no longer has.
        columns:
          - name: load_id
            description: >
              The load that wrote the row. A backdated row has the negative of its file's load number: it
              holds a line that belongs to history, but that is not in force.
          - name: line_number
            description: The line's place in its file, from 1. A removal marker has 0, and empty fields.
          - name: fingerprint
            description: XXH3-64 of the line without its trailing tabs and line end; 0 for a marker.
          - name: previous_load_id
            description: The load whose row this one replaces; 0 if the volume was not there.
      - name: loads
        identifier: hathifiles_loads
        description: One row per file or undo, written once all of its rows have landed.
        # The file's own date, so that loading an old file does not look fresh.
        loaded_at_field: cast(file_date as datetime)
        freshness:
          filter: >-
            load_id not in (select withdrawn_load_id from {{ 'staging' if target.type == 'duckdb'
              else '`' ~ (env_var('HATHIFILES_STAGING_DATABASE', '') or target.schema) ~ '`' }}.hathifiles_withdrawals)
          warn_after: {count: 3, period: day}
          error_after: {count: 7, period: day}
      - name: withdrawals
        identifier: hathifiles_withdrawals
        description: One row per load that was taken back or replaced by a correction.
      - name: rejects
        identifier: hathifiles_rejects
        description: One row per line that could not be loaded.
      - name: passes
        identifier: hathifiles_passes
        description: One row per load whose tests have passed. dbt writes it at the end of a run.
      - name: progress
        identifier: hathifiles_progress
        description: One row per built model, with the last load that it has applied. dbt writes it after each model.
      - name: inherited_log
        identifier: hathifiles_inherited_log
        description: One row per row of the Ruby loader's `hf_log`, where its database was taken over.

models:
  - name: stg_hathifiles__rows
    description: >
      One row per volume and finished load that added, changed or removed it, with the names and
      types of `hf`. Identifiers are still as written.
    config: {tags: [hathifiles]}
  - name: stg_hathifiles__loads
    description: One row per loaded file, with the time at which its tests passed, if they have.
    config: {tags: [hathifiles]}
  - name: stg_hathifiles__withdrawals
    description: One row per load that was taken back or replaced by a correction, with the load that did it.
    config: {tags: [hathifiles]}
