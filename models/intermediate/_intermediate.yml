version: 2

models:
  - name: int_volumes__current
    description: One row per volume, the one in force. It has the columns of `stg_hathifiles__rows`.
    config: &ours {tags: [hathifiles]}

  - name: int_volumes__pending
    description: >
      One row per volume whose row in force came after the last published load. If a test of this
      model fails, the volume tables and `hf_log` stay as they are.
    config:
      tags: [hathifiles]
      meta: {is_gate: true}
    columns:
      - name: htid
        description: '{{ doc("htid") }}'
        tests:
          - unique: {config: {tags: [hathifiles, keys]}}
      - name: bib_num
        description: '{{ doc("bib_num") }}'
        tests:
          - not_null: {config: {tags: [hathifiles]}}

  - name: int_volumes__applied
    description: >
      One row per volume in `hf`: the staged row that it was made from. A test of
      `int_volumes__pending` reads this to see what a change would replace.
    config: *ours

  - name: int_volumes__changes
    description: >
      One row per volume and load that `hf` has applied: the staged row, and how it differs from the one
      that it replaced. `access_change` is `opened`, `closed` or null.
    config: *ours

  - name: int_volumes__removals
    description: One row per volume and load that removed it from `hf`, with the staged row that it last had.
    config: *ours

  - name: int_loads__published
    description: One row per file that the volume tables reflect and whose tests have passed. `hf_log` stores it.
    config: *ours

  - name: int_loads__standing
    description: One row per file that `hf` reflects, with its place in date order and the day from which it counts.
    config: *ours

  - name: int_volumes__timeline
    description: >
      One row per volume and standing file that gave it another line or removed it. Late files stand in
      their places, and files that were taken back are left out.
    config: *ours

  - name: int_volumes__revised
    description: One row per volume that has a staging row besides that of the first load.
    config: *ours

  - name: int_volumes__versions
    description: One row per version of a volume, with its staged row.
    config: *ours

  - name: int_volumes__latest
    description: One row per volume, its last in the timeline. `--as-of` runs it on the timeline up to a day.
    config: *ours

unit_tests:
  - name: int_volumes__current_takes_the_row_in_force
    description: A later row replaces an earlier one, a removal hides it, and a volume may come back.
    model: int_volumes__current
    config: &unit {tags: [unit]}
    given:
      - &history
        input: ref('stg_hathifiles__rows')
        rows:
          - {htid: a.changed, load_id: 1, is_from_newest_load: false, is_removed: false, title: Old}
          - {htid: a.changed, load_id: 2, is_from_newest_load: false, is_removed: false, title: New}
          - {htid: a.removed, load_id: 1, is_from_newest_load: false, is_removed: false, title: Gone}
          - {htid: a.removed, load_id: 3, is_from_newest_load: true, is_removed: true}
          - {htid: a.back, load_id: 1, is_from_newest_load: false, is_removed: false, title: Before}
          - {htid: a.back, load_id: 2, is_from_newest_load: false, is_removed: true}
          - {htid: a.back, load_id: 3, is_from_newest_load: true, is_removed: false, title: After}
    expect:
      rows:
        - {htid: a.changed, title: New}
        - {htid: a.back, title: After}

  - name: int_volumes__applied_stops_where_hf_does
    description: A load that hf has not applied neither adds a row nor removes one.
    model: int_volumes__applied
    config: *unit
    given:
      - *history
      - input: source('hathifiles', 'progress')
        rows: [{model: hf, load_id: 2}, {model: hf_isbn, load_id: 3}]
    expect:
      rows:
        - {htid: a.changed, title: New}
        - {htid: a.removed, title: Gone}
