version: 2

seeds:
  - name: dlme_fields
    description: One row per field of the DLME application profile, but for the three stamps of a transform.
    config:
      meta: {primary_key: [field]}
    columns:
      - name: field
        data_type: varchar(64)
        description: The field's name, such as `cho_title`.
      - name: shape
        data_type: varchar(16)
        description: "Its JSON: `string`, `strings`, `language_map`, `years`, `resource` or `resources`."
      - name: requirement
        data_type: varchar(16)
        description: "`optional`, `required`, `bilingual` (required in English and Arabic) or `derived`."
      - name: vocabulary
        data_type: varchar(32)
        description: Where its terms are looked up, such as `type`; or `none`.

  - name: dlme_language_tags
    description: One row per language tag that the profile allows.
    config:
      meta: {primary_key: [tag]}
    columns:
      - name: tag
        data_type: varchar(16)
        description: A BCP 47 tag, such as `fa-Arab`.

  - name: dlme_vocabulary
    description: >
      One row per type, material, place or period. The types are the profile's. Their Arabic, but for
      that of the broad types, and all other rows are model-labelled.
    config:
      meta: {primary_key: [vocabulary, english], exact: [english, arabic]}
    columns:
      - name: vocabulary
        data_type: varchar(32)
        description: "`broad_type`, `type`, `material`, `place` or `period`."
      - name: english
        data_type: varchar(255)
        description: The preferred English name, such as `Manuscripts`.
      - name: arabic
        data_type: varchar(255)
        description: The preferred Arabic name.

  - name: dlme_term_maps
    description: >
      One row per map, term and value. The providers' terms are model-labelled. The broad types are the
      profile's, and the PeriodO addresses are among those that DLME gives each period.
    config:
      meta: {primary_key: [map_name, term, value], exact: [term, value]}
    columns:
      - name: map_name
        data_type: varchar(32)
        description: A vocabulary, for a provider's term; or `broad_type_of`, or `periodo`.
      - name: term
        data_type: varchar(255)
        description: What is looked up, in lower case, such as `el yazması`.
      - name: value
        data_type: varchar(255)
        description: What it gives, such as `Manuscripts`.
