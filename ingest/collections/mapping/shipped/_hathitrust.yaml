# Records of HathiTrust's catalogue. Field 974 describes each volume.
extends: _marc
fields:
  id: "001"
  agg_is_shown_at: {wr_id: {from: "001", steps: [prefix: "https://catalog.hathitrust.org/Record/"]}}
  agg_preview:
    wr_id: {from: 974_u, steps: [prefix: "https://babel.hathitrust.org/cgi/imgsrv/cover?id=", suffix: ";width=400"]}
