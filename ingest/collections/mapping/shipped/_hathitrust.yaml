# Records of HathiTrust's catalogue. Field 974 describes each volume.
extends: _marc
fields:
  id: "001"
  # A heading such as "Manuscripts, Arabic--Michigan--Ann Arbor" only says where they are kept.
  cho_spatial:
    from: [651_a, "6*_z"]
    steps: [trim: ., drop: '^(Michigan|Ann Arbor|Qu[eé]bec \(Province\)|Montr[eé]al)$']
    normalise: true
  agg_is_shown_at: {wr_id: {from: "001", steps: [prefix: "https://catalog.hathitrust.org/Record/"]}}
  agg_preview:
    wr_id: {from: 974_u, steps: [prefix: "https://babel.hathitrust.org/cgi/imgsrv/cover?id=", suffix: ";width=400"]}
