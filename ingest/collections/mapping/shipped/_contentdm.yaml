# IIIF manifests from a CONTENTdm server.
extends: _dlme
fields:
  id: {from: id, steps: [replace_pattern: {"^https://[^/]+/iiif/|/manifest.json$": ""}]}
  agg_is_shown_at: {wr_id: {from: source, steps: [extract: 'href="(http[^"]+)"']}}
  agg_preview: {wr_id: {from: resource, steps: [first, replace: {/full/full/: "/full/400,/"}]}}
every_resource:
  wr_format: {from: iiif_format, steps: [first]}
  wr_is_referenced_by: {from: id, steps: [keep: ^http]}
ignore: [context, profile, repository, thumbnail]
