# MARC 21, with a key for each subfield. Field 880 has another field's text in its original script.
extends: _dlme
lang: {Arabic: und-Arab, Hebrew: he, Armenian: hy-Armn, other: en}
fields:
  cho_title:
    all_of: [{from: [245_a, 245_b], steps: [join: " "]}, {from: 880_a, where: {880_6: ^245}}]
    steps: &unpunctuated [replace_pattern: {'[\s,،:;/=]+$|(?<=\w{3})\.$': ""}]
    lang: &names {Arabic: und-Arab, Hebrew: he, Armenian: hy-Armn, other: und-Latn}
  cho_alternative:
    all_of: [from: [130_a, 240_a, 246_a, 730_a, 740_a], {from: 880_a, where: {880_6: "^(130|240|246|730|740)"}}]
    steps: *unpunctuated
    lang: *names
  cho_creator:
    all_of:
      - {from: [100_a, 100_b, 100_c, 100_d], steps: [join: " "]}
      - from: [110_a, 111_a]
      - {from: 880_a, where: {880_6: "^1(00|10|11)"}}
    steps: *unpunctuated
    lang: *names
  cho_contributor:
    all_of: [from: [700_a, 710_a, 711_a, 720_a], {from: 880_a, where: {880_6: "^7(00|10|11|20)"}}]
    steps: *unpunctuated
    lang: *names
  cho_publisher: {from: [260_b, 264_b], steps: *unpunctuated, lang: *names}
  cho_date: {first_of: [from: [260_c, 264_c], 245_f], steps: *unpunctuated}
  cho_date_range_norm:
    first_of:
      # Field 008 has the kind of date at place 6, then two years. These kinds make a range of them.
      - {from: "008", steps: [extract: '^.{6}[dikmq](\d\d[\du]{2}[0-2]\d[\du]{2})', replace_pattern: {"^....": '\g<0>-'}]}
      - {from: "008", steps: [extract: '^.{6}[ces](\d\d[\du]{2})']}
      - from: [260_c, 264_c]
      - 245_f
  cho_description:
    - {from: [520_a, 500_a, 501_a, 545_a, 245_c], lang: en}  # Prose, though it quotes other scripts.
    - {from: 505_a, label: Contents}
    - {from: 546_b, label: Script}
    - {from: 563_a, label: Binding}
  cho_extent: {from: [300_a, 300_f, 300_b, 300_c], steps: [join: " "]}
  cho_identifier:
    - {from: 035_a, steps: [replace_pattern: {'^\(OCoLC\)\D*': "OCLC: "}]}
    - from: [050_a, 055_a, 852_h, 852_j]
  cho_is_part_of: {from: [773_a, 773_t, 830_a], steps: *unpunctuated}
  cho_language:
    # Old records run several codes together.
    {all_of: [{from: "008", steps: [extract: "^.{35}(...)"]}, 041_a], steps: [extract: "[a-z]{3}"]}
  cho_provenance: {from: [541_a, 561_a], lang: en}
  cho_spatial: {from: [651_a, "6*_z"], steps: *unpunctuated, normalise: true}
  cho_subject:
    {from: [600_a, 600_t, 610_a, 611_a, 630_a, "65*_a", "6*_x", "6*_v"], steps: *unpunctuated}
  cho_temporal: {from: [648_a, "6*_y"], steps: *unpunctuated}
  cho_type: {from: 655_a, steps: *unpunctuated}
  cho_dc_rights: [506_a, 540_a]
ignore: [leader, "???", "???_?"]  # The other fields serve cataloguers.
