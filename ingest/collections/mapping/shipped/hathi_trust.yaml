# Michigan's serials in HathiTrust, after split_marc_serials has given each volume a record.
extends: michigan
name: {en: Serials (University of Michigan), ar-Arab: الدوريات (جامعة ميشيغان)}
type: Serials
fields:
  id: {first_of: [id, "001"], steps: [prefix: hathitrust-]}
  agg_data_provider_collection_id: {value: michigan-serials}
  dlme_project: {value: dlme-serials}
  cho_date: &year {first_of: [{from: 974_y, steps: [drop: ^9999$]}, from: [260_c, 264_c]]}
  cho_date_range_norm: *year
  cho_dc_rights:
    from: 974_r
    steps:  # Any other code, such as cc-by-4.0, stays as it is.
      - replace_pattern:
          ^pd$: Public Domain
          ^pdus$: Public Domain in the United States
          ^ic(-world)?$: In copyright
          ^icus$: In copyright in the United States
          ^und(-world)?$: Copyright undetermined
  agg_is_shown_at:
    wr_id:
      first_of:
        - {from: 974_u, steps: [prefix: "https://hdl.handle.net/2027/"]}
        - {from: "001", steps: [prefix: "https://catalog.hathitrust.org/Record/"]}
add:
  cho_description: {from: 974_z, label: Volume}
