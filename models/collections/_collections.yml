version: 2

sources:
  - name: collections
    description: What `hathifiles harvest` and `transform` have landed. A harvest's rows count once its own row is written.
    tags: [collections]
    schema: >-
      {{ 'staging' if target.type == 'duckdb'
        else env_var('HATHIFILES_STAGING_DATABASE', '') or target.schema }}
    tables:
      - name: harvests
        identifier: collections_harvests
        description: One row per harvest, with its counts, or with the cause of its failure.
      - name: records
        identifier: collections_records
        description: One row per new, changed or withdrawn record, with its fields as JSON.
      - name: raw
        identifier: collections_raw
        description: >
          One row per collection and distinct raw record, as the provider sent it.
          `raw_digests` in the records names those that each was made from.
      - name: notices
        identifier: collections_notices
        description: One row per item that failed, page that was repaired, or list that was incomplete, in a harvest.
      - name: mappings
        identifier: collections_mappings
        description: One row per transformed collection, with the rules that last ran on it.
      - name: terms
        identifier: collections_terms
        description: One row per value in a set of the user's translation maps, which override the seeds.
      - name: mapped
        identifier: collections_mapped
        description: >
          On a server, which cannot call Python: one row per record, with what its rules gave.
          Empty on DuckDB.

models:
  - name: stg_collections__records
    description: One row per record and complete harvest that added, changed or withdrew it.

  - name: collection_records
    description: One row per record in force, after the catalog's filters and post-harvest step.
    tests:
      - unique_together: {columns: [data_path, record_key]}
    columns:
      - name: provider
        description: The provider's name in the catalog, such as `loc`.
      - name: collection
        description: The collection's name in the provider's file, such as `persian`.
      - name: data_path
        description: '{{ doc("data_path") }}'
      - name: record_key
        description: A digest of the record's id, or of its raw form if it has no id.
      - name: record_id
        description: '{{ doc("record_id") }}'
      - name: fields
        description: The record, as a flat JSON object whose values are scalars or lists.
      - name: harvest_id
        description: The rising number of the harvest that last changed the record.
      - name: harvested_at
        description: When that harvest ended, in UTC.
