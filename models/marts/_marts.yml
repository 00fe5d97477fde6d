version: 2

# On MariaDB and MySQL, `data_type` and `meta` define each table: see macros/engines/declared_tables.sql.
# On DuckDB, `compression` only saves time.
#
# The tag `hathifiles` marks what belongs to this project. `hathifiles update` leaves out the tests
# tagged `keys`, because a table that matches staging passes them. After daily files it narrows
# `__volumes_to_test__` to the volumes that changed. Plain dbt runs every test on every volume.
models:
  - name: hf
    description: >
      One row per volume, as the newest hathifile that mentions it describes it. Empty text is `''`,
      never null.
    config:
      tags: [hathifiles]
      meta:
        primary_key: [htid]
        exact: [htid]
        indexed:
          [rights_code, bib_num, rights_reason, rights_timestamp, us_gov_doc_flag, rights_date_used,
           lang_code, bib_fmt, collection_code, content_provider_code, access_profile_code]
        compression:
          fsst: [htid, description, source_bib_num, oclc, isbn, lccn, imprint, author]
          dictionary:
            [rights_code, source, rights_reason, pub_place, lang_code, bib_fmt, collection_code,
             content_provider_code, responsible_entity_code, digitization_agent_code, access_profile_code]
    columns:
      - name: htid
        data_type: varchar(255)
        description: '{{ doc("htid") }}'
        tests:
          - unique: &ours {config: {tags: [hathifiles], where: __volumes_to_test__}}
          - not_null: &keys {config: {tags: [hathifiles, keys]}}
      - name: access
        data_type: boolean
        description: >
          Whether the full text may be read, at least in the United States: true for the rights codes
          `pd`, `pdus`, `ic-world`, `und-world` and `cc-*`. `access = 1` works on every engine.
      - name: rights_code
        data_type: varchar(255)
        description: The volume's copyright status, such as `pd` or `ic`. `hf_rights_codes` has the meanings.
        tests:
          - known_code:
              codes: ref('hf_rights_codes')
              config: &warn {tags: [hathifiles], severity: warn}
      - name: bib_num
        data_type: bigint
        description: '{{ doc("bib_num") }}'
      - name: description
        data_type: text
        description: Which part of its record the volume is, such as `v.5 1969`. Empty for most single books.
      - name: source
        data_type: varchar(255)
        description: The library that supplied the catalogue record, such as `MIU`.
      - name: source_bib_num
        data_type: text
        description: The volume's values in `hf_source_bib`, joined by commas, such as `.b136904981`.
      - name: oclc
        data_type: text
        description: The volume's values in `hf_oclc`, joined by commas, such as `217097625,252`.
      - name: isbn
        data_type: text
        description: The volume's values in `hf_isbn`, joined by commas, such as `9780405047220,0405047223`.
      - name: issn
        data_type: text
        description: The volume's values in `hf_issn`, joined by commas, such as `0134045X`.
      - name: lccn
        data_type: text
        description: The volume's values in `hf_lccn`, joined by commas, such as `4-32453,04032453`.
      - name: title
        data_type: text
        description: The title, often followed by a slash and the statement of responsibility.
      - name: imprint
        data_type: text
        description: The publisher and date as catalogued, such as `Macmillan, 1970.`
      - name: rights_reason
        data_type: varchar(255)
        description: How the rights code was decided, such as `bib`. `hf_reason_codes` has the meanings.
        tests:
          - known_code: {codes: ref('hf_reason_codes'), config: *warn}
      - name: rights_timestamp
        data_type: timestamp
        description: >
          When the rights were last set, such as `2011-09-15 04:30:52`, on HathiTrust's clock and
          never shifted. Null where the file gives no time.
      - name: us_gov_doc_flag
        data_type: boolean
        description: Whether the volume is a publication of the United States federal government.
      - name: rights_date_used
        data_type: integer
        description: The year of publication on which the rights were decided, such as 1893. 9999 means unknown.
      - name: pub_place
        data_type: varchar(255)
        description: The MARC code of the place of publication, such as `nyu`. Two-letter codes keep a trailing space.
      - name: lang_code
        data_type: varchar(255)
        description: The MARC code of the main language, such as `eng`. Empty or three spaces when unknown.
      - name: bib_fmt
        data_type: varchar(255)
        description: The kind of publication, such as `BK` or `SE`. `hf_format_codes` has the meanings.
        tests:
          - known_code: {codes: ref('hf_format_codes'), config: *warn}
      - name: collection_code
        data_type: varchar(255)
        description: The administrative collection that holds the volume, such as `NRLF`.
      - name: content_provider_code
        data_type: varchar(255)
        description: The institution whose copy was digitised, such as `umich`.
      - name: responsible_entity_code
        data_type: varchar(255)
        description: The institution that answers for the deposit, such as `umich`.
      - name: digitization_agent_code
        data_type: varchar(255)
        description: Who digitised the volume, such as `google`.
      - name: access_profile_code
        data_type: varchar(255)
        description: What a reader may download, such as `open`. `hf_access_profile_codes` has the meanings.
        tests:
          - known_code: {codes: ref('hf_access_profile_codes'), config: *warn}
      - name: author
        data_type: text
        description: The main author, such as `Hughes, Glyn, 1935-`. Empty for about a third of the volumes.

  - name: hf_isbn
    description: One row per volume and ISBN. Volumes without a usable ISBN have no row.
    config: &number_table
      tags: [hathifiles]
      meta: {primary_key: [htid, value], indexed: [value], exact: [htid], compression: &all_fsst {fsst: [htid, value]}}
    tests:
      - &each_pair_once {unique_together: {columns: [htid, value], <<: *keys}}
      - matches_staging: {field: isbn, <<: *ours}
    columns:
      - &volume_htid
        name: htid
        data_type: varchar(255)
        description: '{{ doc("htid") }}'
        tests:
          - not_null: *keys
          - relationships:
              to: ref('hf')
              field: htid
              config: {tags: [hathifiles, keys], where: __volumes_to_test__}
      - <<: &value
          name: value
          data_type: varchar(500)
          tests:
            - not_null: *keys
        description: >
          An ISBN without hyphens and in upper case, such as `9780405047220`. Both the 10- and the
          13-character form are stored. A 10-character number with a wrong check digit is kept as
          it is, with no second form; a 9-character book number counts if it is valid after a 0.

  - name: hf_issn
    description: One row per volume and ISSN. Volumes without a valid ISSN have no row.
    config: *number_table
    tests:
      - *each_pair_once
      - matches_staging: {field: issn, <<: *ours}
    columns:
      - *volume_htid
      - <<: *value
        description: An ISSN with a right check digit, without its hyphen and in upper case, such as `0134045X`.

  - name: hf_oclc
    description: One row per volume and OCLC number. Volumes without a usable number have no row.
    config: *number_table
    tests:
      - *each_pair_once
      - matches_staging: {field: oclc_num, <<: *ours}
    columns:
      - *volume_htid
      - <<: *value
        description: An OCLC number as text, without prefix or leading zeros, such as `252` for `(OCoLC)ocm00000252`.

  - name: hf_lccn
    description: One row per volume and form of a Library of Congress Control Number.
    config: &text_table
      tags: [hathifiles]
      meta: {primary_key: [htid, value], indexed: [value], exact: [htid, value], compression: *all_fsst}
    tests:
      - *each_pair_once
      - matches_staging: {field: lccn, <<: *ours}
    columns:
      - *volume_htid
      - <<: *value
        description: >
          An LCCN as written, such as `sn 84-1122//r87`, or its normal form where that is valid and
          differs, such as `sn84001122`. Case matters.

  - name: hf_source_bib
    description: One row per volume and record number in the catalogue of the library that supplied it.
    config: *text_table
    tests:
      - *each_pair_once
      - matches_staging: {field: source_bib_num, <<: *ours}
    columns:
      - *volume_htid
      - <<: *value
        description: The library's own record number as written, such as `.b136904981`. Case matters.

  - name: hf_log
    description: >
      One row per loaded file, added once `hf` and its identifier tables reflect the file and their
      tests have passed. A corrected file has a second row, and so has one that was taken back.
    config:
      tags: [hathifiles]
      meta: {primary_key: [load_id]}
    columns:
      - &hathifile
        name: hathifile
        data_type: varchar(255)
        description: The file's name, such as `hathi_upd_20260302.txt.gz`.
      - name: time
        data_type: timestamp
        description: When the tests passed, in the database's local time.
      - name: kind
        data_type: varchar(16)
        description: >
          `full`, `update`, `undated` for a file named in another way, or `undo` where the file was
          taken back. Null, like the date and the
          counts, in a row taken over from the Ruby loader.
      - name: file_date
        data_type: date
        description: The date in the file's name. Null for an undated file and for an undo.
      - name: line_count
        data_type: integer
        description: The lines read, not counting blank lines or a header.
      - name: added_count
        data_type: integer
        description: The volumes that were not there before.
      - name: changed_count
        data_type: integer
        description: The volumes whose line differed from the one in force.
      - name: removed_count
        data_type: integer
        description: The volumes that a full file no longer had, or that an undo or a correction took away.
      - name: rejected_count
        data_type: integer
        description: The lines that went to `hf_rejects`.
      - &load_id
        name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'

  - name: hf_rejects
    description: One row per line that could not be loaded. The line's volume kept the row that it had.
    config:
      tags: [hathifiles]
      meta: {primary_key: [load_id, line_number]}
    columns:
      - *hathifile
      - name: line_number
        data_type: integer
        description: The line's place in its file, from 1.
      - name: reason
        data_type: varchar(255)
        description: What is wrong with the line, such as `24 fields, not 26`.
      - name: text
        data_type: text
        description: The line, up to a million characters. Bytes that are not UTF-8 appear in the form `\xe9`.
      - *load_id

unit_tests:
  - name: hf_isbn_has_each_form_once
    description: Both forms of an ISBN give the same two rows, and a field with no ISBN gives none.
    model: hf_isbn
    config: &unit {tags: [unit]}
    overrides: &rebuild
      macros: {is_incremental: false}
    given:
      - &nothing_pending {input: ref('int_volumes__pending'), rows: []}
      - input: ref('int_volumes__current')
        rows:
          - {htid: a.1, isbn: "0405047223 (v.2),978-0-405-04722-0"}
          - {htid: a.2, isbn: (pbk.)}
    expect:
      rows:
        - {htid: a.1, value: "9780405047220"}
        - {htid: a.1, value: "0405047223"}

  - name: hf_source_bib_splits_at_commas_alone
    description: Blanks around an item, empty items and repeats are dropped. Other punctuation is kept.
    model: hf_source_bib
    config: *unit
    overrides: *rebuild
    given:
      - *nothing_pending
      - input: ref('int_volumes__current')
        rows:
          - {htid: a.1, source_bib_num: "b1; b2, .b3,,.b3"}
          - {htid: a.2, source_bib_num: ","}
    expect:
      rows:
        - {htid: a.1, value: "b1; b2"}
        - {htid: a.1, value: .b3}
