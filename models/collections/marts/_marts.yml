version: 2

models:
  - name: dlme_records
    description: One row per record that meets the DLME profile, and so is in its collection's output file.
    config:
      meta: {primary_key: [data_path, line_number], indexed: [id, version_key], exact: [data_path, id, record_id]}
    tests:
      - unique_together: {columns: [data_path, id]}
    columns:
      - &data_path {name: data_path, data_type: varchar(255), description: '{{ doc("data_path") }}'}
      - &id
        name: id
        data_type: varchar(255)
        description: The record's id on the DLME site, such as `loc-2017498321`.
      - &line_number
        name: line_number
        data_type: integer
        description: The record's line in the output file, which is in the order of the ids.
      - &record_id {name: record_id, data_type: text, description: '{{ doc("record_id") }}'}
      - name: record_key
        data_type: char(32)
        description: Joins to `collection_records`, together with `data_path`.
      - name: changed_at
        data_type: timestamp
        description: When the record or its mapping last changed, in UTC. The output's `transform_timestamp`.
      - &version_key {name: version_key, data_type: bigint, description: '{{ doc("version_key") }}'}

  - name: dlme_values
    description: One row per record of `dlme_records`, field, language and value.
    columns:
      - *data_path
      - *id
      - &field
        name: field
        data_type: varchar(64)
        description: A field of the profile, such as `cho_title`. `dlme_fields` lists them.
      - name: language
        description: A tag of `dlme_language_tags`, such as `ar-Arab`. Empty in a field that is no language map.
      - name: position
        description: The value's place within its field and language, from 1.
      - name: value
        description: The text; a web resource's address; or a run of years, such as `1700..1799`.
      - name: details
        description: A web resource's other keys, as a JSON object. Otherwise empty.
      - *line_number

  - name: dlme_years
    description: One row per record of `dlme_records`, calendar and unbroken run of years.
    columns:
      - *data_path
      - *id
      - name: calendar
        description: "`gregorian` or `hijri`."
      - name: first_year
        description: The run's first year, such as 1700. Years before the era are negative.
      - name: last_year
        description: The run's last year, such as 1799.

  - name: dlme_problems
    description: One row per harvested record and reason for which it is left out of the output.
    config:
      meta: {primary_key: [version_key, position], indexed: [data_path], exact: [data_path, record_id]}
    columns:
      - *data_path
      - *record_id
      - <<: *field
        description: The field at fault, such as `cho_title`. Empty when the mapping excludes the record.
      - name: reason
        data_type: text
        description: What is wrong, such as `is required, and has no value`.
      - name: is_on_purpose
        data_type: boolean
        description: Whether the mapping's `exclude` asked for it.
      - *version_key
      - name: position
        data_type: integer
        description: Numbers one record's problems, from 1.

  - name: dlme_unknown_terms
    description: One row per collection, field and term that could not be looked up or read. None costs a record.
    columns:
      - *data_path
      - *field
      - name: vocabulary
        description: Where the term was looked up, such as `type`, `language`, `date` or a translation map's name.
      - name: term
        description: The provider's wording, up to 255 characters.
      - name: record_count
        description: How many records have it.

exposures:
  - name: transform
    type: application
    description: "`hathifiles transform` writes each collection's NDJSON file for the DLME site, and its report."
    tags: [collections]
    owner: {name: hathifiles-warehouse}
    depends_on:
      - ref('dlme_values')
      - ref('dlme_years')
      - ref('dlme_problems')
      - ref('dlme_unknown_terms')
