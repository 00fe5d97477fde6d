version: 2

models:
  - name: int_titles__pages
    description: >
      One row per page of about ten titles that `hf` has or once had. It only speeds up `search`, `--title`,
      `--author` and `match --by-title`, which confirm each title in `hf`. `hathifiles index` builds it, and
      each later `hathifiles update` adds the new titles.
    config:
      tags: [hathifiles, search]
      meta:
        follows_hf: true
        # A digest of the Python that folds text. When it changes, the next update rebuilds the index.
        folding: "a5df9e625ed2"
        # Past this many, it is rebuilt. To compare them all with their earlier rows, DuckDB would run out of memory.
        most_changes: 2000000
        primary_key: [opening_word_count, load_id, page_number]
    columns:
      - name: opening_word_count
        data_type: integer
        description: How many words each title has before its first punctuation mark. 20 stands for 20 or more.
      - name: load_id
        data_type: integer
        description: The last load that `hf` had applied when the page was made.
      - name: page_number
        data_type: bigint
        description: The record numbers of its titles, divided by 256.
      - name: is_folded
        data_type: boolean
        description: False if a server could not fold all of the page. Every search then reads it.
      - name: titles
        data_type: text
        description: A line for each record number, title and author, with tabs between them. In lower case, without accents.
        tests:
          - not_null
