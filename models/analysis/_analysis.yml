version: 2

# Views, so that they cost `update` no time and the database no room.
models:
  - name: hf_changes
    description: >
      One row per volume and file that added, changed or removed it. A late file's line has no row if
      a newer file had already named its volume. An undo adds rows that reverse its file's. Filter on `load_id` to read only recent changes.
    config: &ours {tags: [hathifiles]}
    columns:
      - &load_id
        name: load_id
        description: '{{ doc("load_id") }}'
      - &hathifile
        name: hathifile
        description: The file that made the change, such as `hathi_upd_20260302.txt.gz`.
      - &file_date
        name: file_date
        description: The date in that file's name. Null for an undated file and for an undo.
      - &htid
        name: htid
        description: '{{ doc("htid") }}'
      - name: change_type
        description: "`added`, `changed` or `removed`. A volume that comes back is added again."
      - name: changed_columns
        description: >
          The columns of `hf` whose fields HathiTrust wrote differently, joined by commas, such as
          `access,rights_code`. Empty unless the type is `changed`.
      - name: previous_load_id
        description: The load that the volume's row came from until then. Null for an addition.

  - name: hf_rights_changes
    description: >
      One row each time a volume's rights code or access changed. Appearing, for the first time or
      after a removal, is not a change.
    config: *ours
    columns:
      - *load_id
      - *hathifile
      - *file_date
      - *htid
      - name: rights_code_before
        description: The rights code until then, such as `ic`.
      - name: rights_code_after
        description: The rights code from then on, such as `pd`.
      - name: access_before
        description: Whether the volume was open until then.
      - name: access_after
        description: Whether it was open from then on.
      - name: rights_reason
        description: The reason given for the new rights, such as `ren`.
      - name: rights_timestamp
        description: When HathiTrust set the new rights. Null where the file gives no time.

  - name: hf_history
    description: >
      One row per version of a volume, by the dates in the files' names. A day's version is the one after
      all files of that date. Files that were taken back leave no trace here.
    config: *ours
    columns:
      - *htid
      - name: first_day
        description: The first day on which the version was in force, such as `2026-03-02`.
      - name: last_day
        description: The last such day. Null while it is still in force.
      - name: access
        description: &as_in_hf As in `hf`.
      - {name: rights_code, description: *as_in_hf}
      - {name: bib_num, description: *as_in_hf}
      - {name: description, description: *as_in_hf}
      - {name: source, description: *as_in_hf}
      - name: source_bib_num
        description: &as_written The field as HathiTrust wrote it, not normalised.
      - {name: oclc, description: *as_written}
      - {name: isbn, description: *as_written}
      - {name: issn, description: *as_written}
      - {name: lccn, description: *as_written}
      - {name: title, description: *as_in_hf}
      - {name: imprint, description: *as_in_hf}
      - {name: rights_reason, description: *as_in_hf}
      - {name: rights_timestamp, description: *as_in_hf}
      - {name: us_gov_doc_flag, description: *as_in_hf}
      - {name: rights_date_used, description: *as_in_hf}
      - {name: pub_place, description: *as_in_hf}
      - {name: lang_code, description: *as_in_hf}
      - {name: bib_fmt, description: *as_in_hf}
      - {name: collection_code, description: *as_in_hf}
      - {name: content_provider_code, description: *as_in_hf}
      - {name: responsible_entity_code, description: *as_in_hf}
      - {name: digitization_agent_code, description: *as_in_hf}
      - {name: access_profile_code, description: *as_in_hf}
      - {name: author, description: *as_in_hf}
      - name: load_id
        description: The load of the file that gave this version.

  - name: hf_redirects
    description: >
      One row per record that was merged into another: it has no volumes left, and all of its former
      volumes that still exist are on that other record. A chain of merges is followed to its end.
    config: *ours
    columns:
      - name: old_bib_num
        description: The record that is gone, such as 1425.
      - name: new_bib_num
        description: The record that has its volumes now.

  - name: hf_access
    description: One row per volume, with where it may be read and its links.
    config: *ours
    columns:
      - *htid
      - &bib_num
        name: bib_num
        description: '{{ doc("bib_num") }}'
      - name: title
        description: The title, as in `hf`.
      - name: description
        description: Which part of its record the volume is, as in `hf`.
      - name: rights_code
        description: The copyright status, as in `hf`.
      - name: open_in
        description: >
          `everywhere`, `us` for the United States only, `outside_us` for everywhere else (`icus`), or
          `closed`. `hf.access` is false for the last two.
      - name: volume_url
        description: The volume's permanent address, such as `https://hdl.handle.net/2027/uc1.$b396528`.
      - name: record_url
        description: Its record's address, such as `https://catalog.hathitrust.org/Record/000001425`.

  - name: hf_records
    description: One row per catalogue record that has a volume.
    config: *ours
    columns:
      - *bib_num
      - name: volume_count
        description: The record's volumes, counting each library's copy.
      - name: open_count
        description: Those that may be read, everywhere or in the United States only.
      - name: open_us_only_count
        description: Those of the open ones that may be read in the United States only.
      - name: open_outside_us_count
        description: Those that may be read outside the United States only. `open_count` leaves them out.

  - name: hf_volume_ids
    description: >
      One row per volume, with its htid split at the first dot, so that a join to HathiTrust's
      `rights_current` can use that table's key.
    config: *ours
    columns:
      - *htid
      - name: namespace
        description: The part before the first dot, such as `uc1`. Empty if there is no dot.
      - name: id
        description: The rest, such as `$b396528`.

  - name: hf_lines
    description: One row per volume in `hf`, with its line as HathiTrust published it.
    config: *ours
    columns:
      - *htid
      - *load_id
      - name: line_number
        description: The line's place in the file of that load, from 1.
      - name: line
        description: The 26 raw fields, joined by tabs, without the line end.

  - name: hf_summary
    description: One row per facet of the corpus and value of it, with its number of volumes.
    config: *ours
    columns:
      - name: facet
        description: "`open_in`, `rights`, `provider`, `century`, `language`, `format` or `identifier`."
      - name: value
        description: >
          A code of that facet, such as `pd`; a century's first year, such as `1800`; or a kind of
          identifier, such as `ISBN`. Empty where unknown.
      - name: volume_count
        description: The volumes with that value.

exposures:
  - name: lookup
    type: application
    description: "`hathifiles lookup VALUE...` finds volumes by any identifier."
    owner: &owner {name: hathifiles-warehouse}
    depends_on: &identifier_tables
      [ref('hf_access'), ref('hf_isbn'), ref('hf_issn'), ref('hf_lccn'), ref('hf_oclc')]
  - name: match
    type: application
    description: "`hathifiles match FILE` measures the overlap with a library's holdings."
    owner: *owner
    depends_on: *identifier_tables
  - name: changes
    type: application
    description: "`hathifiles changes --since DATE` lists what was added, changed, removed, opened or closed."
    owner: *owner
    depends_on: [ref('int_volumes__changes'), ref('int_volumes__removals')]
  - name: export
    type: application
    description: "`hathifiles export` writes any public table, or the volumes as a hathifile."
    owner: *owner
    depends_on: [ref('hf'), ref('hf_lines')]
  - name: sql
    type: application
    description: '`hathifiles sql "QUERY"` runs a read-only query.'
    owner: *owner
    depends_on: [ref('hf'), ref('hf_records'), ref('hf_volume_ids')]
  - name: report
    type: dashboard
    description: "`hathifiles report` writes a page of charts about the corpus and recent loads."
    owner: *owner
    depends_on: [ref('hf_summary'), ref('hf_log'), ref('hf_rejects'), ref('hf_rights_codes'), ref('hf_format_codes')]

unit_tests:
  - name: hf_rights_changes_skips_other_changes
    description: Only a new rights code or access counts; a first appearance, a new title and a removal do not.
    model: hf_rights_changes
    config: {tags: [unit]}
    given:
      - input: source('hathifiles', 'progress')
        rows: [{model: hf, load_id: 3}]
      - input: ref('hf')
        rows: []
      - input: source('hathifiles', 'loads')
        rows: [{load_id: 1}, {load_id: 2}, {load_id: 3}]
      - input: ref('stg_hathifiles__rows')
        rows:
          - {htid: a.1, load_id: 1, previous_load_id: 0, is_removed: false, rights_code: ic, access: false}
          - {htid: a.1, load_id: 2, previous_load_id: 1, is_removed: false, rights_code: ic, access: false}
          - {htid: a.1, load_id: 3, previous_load_id: 2, is_removed: false, rights_code: pd, access: true}
          - {htid: a.2, load_id: 2, previous_load_id: 0, is_removed: false, rights_code: pd, access: true}
          - {htid: a.2, load_id: 3, previous_load_id: 2, is_removed: true, rights_code: "", access: false}
    expect:
      rows:
        - {htid: a.1, load_id: 3, rights_code_before: ic, rights_code_after: pd}
