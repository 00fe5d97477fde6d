version: 2

models:
  - name: int_dlme__versions
    description: One row per record that has a mapping, under a key that changes whenever either does.
    config:
      meta: {primary_key: [version_key], indexed: [data_path], exact: [data_path, record_id]}
    tests:
      - unique_together: {columns: [version_key]}
    columns:
      - &version_key {name: version_key, data_type: bigint, description: '{{ doc("version_key") }}'}
      - {name: data_path, data_type: varchar(255)}
      - {name: record_key, data_type: char(32)}
      - {name: harvest_id, data_type: integer}
      - {name: record_id, data_type: text}
      - &terms_digest
        name: terms_digest
        data_type: char(32)
        description: Stands for one state of the seeds and of the user's translation maps.
      - {name: changed_at, data_type: timestamp}

  - name: int_dlme__rule_values
    description: One row per version and thing that its mapping's rules gave, from the Python UDF `map_record`.
    config: &values
      meta: {primary_key: [version_key, field, role, language, position], exact: [value, details]}
    columns: &value_columns
      - *version_key
      - &field {name: field, data_type: varchar(64)}
      - name: role
        data_type: varchar(16)
        description: >
          `value`: final. `term`: to be looked up under the key in `details`. `wording`: final, once it is
          merged with the field's terms. `unknown`: not found where `details` says. `excluded`: the
          mapping's reason to leave the record out.
      - &language {name: language, data_type: varchar(16)}
      - &position {name: position, data_type: integer}
      - &value {name: value, data_type: text}
      - {name: details, data_type: text}

  - name: int_dlme__terms
    description: One row per set of translation maps, map, term and value. The user's terms replace the seeds'.
    config:
      meta: {primary_key: [terms_digest, map_name, term, position], exact: [term, value, value_key]}
    columns:
      - *terms_digest
      - {name: map_name, data_type: varchar(32)}
      - &term
        name: term
        data_type: varchar(255)
        description: A provider's term, in lower case; or `=` and an exact name, which no map of the user's overrides.
      - *position
      - *value
      - name: value_key
        data_type: varchar(255)
        description: The value as a term, for the next map.

  - name: int_dlme__translations
    description: >
      One row per set of translation maps, provider's term and value that the term adds to a record: its
      English and Arabic names, a type's broad types and facet, and a period's PeriodO addresses.
    config:
      meta:
        primary_key: [terms_digest, vocabulary, term, position, field, language, part]
        exact: [term, concept, value]
    columns:
      - *terms_digest
      - {name: vocabulary, data_type: varchar(32)}
      - *term
      - *position
      - *field
      - *language
      - {name: part, data_type: integer}
      - {name: concept, data_type: text}
      - *value

  - name: int_dlme__term_sets
    description: One row per version that has terms to look up, with a key that versions with the same terms share.
    config:
      meta: {primary_key: [version_key]}
    columns:
      - *version_key
      - name: term_set_key
        data_type: bigint
        description: A digest of the version's terms, in their order, and of the translation maps.

  - name: int_dlme__term_values
    description: One row per version and value of a field that has a vocabulary, or term that the vocabulary lacks.
    config: *values
    columns: *value_columns

  - name: int_dlme__unknown_terms
    description: One row per version and term that could not be looked up or read.
    config:
      meta: {primary_key: [version_key, field, step, position], exact: [vocabulary, term]}
    columns:
      - *version_key
      - *field
      - name: step
        data_type: varchar(8)
        description: What failed to find it. `rules` is the mapping, and `terms` is a vocabulary.
      - *position
      - {name: vocabulary, data_type: varchar(255)}
      - {name: term, data_type: varchar(255)}
