# Simple Dublin Core, as OAI-PMH gives it.
extends: _dlme
fields:
  cho_identifier: identifier
  cho_creator: creator
  cho_contributor: contributor
  cho_publisher: publisher
  cho_date: date
  cho_date_range_norm: date
  cho_description: description
  cho_coverage: coverage
  cho_subject: subject
  cho_format: format
  cho_language: language
  cho_relation: relation
  cho_source: source
  cho_type: type
  cho_dc_rights: rights
  agg_is_shown_at: {wr_id: {from: identifier, steps: [keep: "^https?://"]}}
