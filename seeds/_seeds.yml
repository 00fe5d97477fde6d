version: 2

seeds:
  - name: hf_rights_codes
    description: One row per value of `hf.rights_code`. Creative Commons codes without a version occur in old files.
    config: &codes
      tags: [hathifiles]
      meta: {primary_key: [code]}
    columns:
      - &code
        name: code
        data_type: varchar(255)
        description: The code as the hathifiles write it.
        tests:
          - unique: {config: {tags: [code_lists]}}
      - &meaning
        name: meaning
        data_type: text
        description: What the code stands for, in words.
      - name: open_in
        data_type: varchar(16)
        description: "Where the full text may be read: `everywhere`, `us`, `outside_us` or `nowhere`."

  - name: hf_reason_codes
    description: One row per value of `hf.rights_reason`.
    config: *codes
    columns: [*code, *meaning]

  - name: hf_format_codes
    description: One row per value of `hf.bib_fmt`.
    config: *codes
    columns: [*code, *meaning]

  - name: hf_access_profile_codes
    description: One row per value of `hf.access_profile_code`.
    config: *codes
    columns: [*code, *meaning]
