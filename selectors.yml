selectors:
  - name: hathifiles
    description: Everything but the second feed and the search index, which cost nothing until they are asked for.
    default: true
    definition:
      union:
        - "fqn:*"
        - "source:*"
        - exclude: ["tag:collections", "tag:search"]
  - name: hathifiles_update
    description: What `hathifiles update` builds when the project's files have changed.
    definition:
      union:
        - "fqn:*"
        - exclude: ["tag:collections", "tag:search", "tag:unit", "tag:keys"]
  - name: hathifiles_rows
    description: What it builds otherwise. Our views and seeds would not change, so it leaves them out.
    definition:
      union:
        - {method: selector, value: hathifiles_update}
        - exclude:
            - tag:code_lists
            - intersection:
                - {method: tag, value: hathifiles, indirect_selection: empty}
                - union:
                    - {method: config.materialized, value: view, indirect_selection: empty}
                    - {method: config.materialized, value: seed, indirect_selection: empty}
  - name: search
    description: The index of titles and authors, which `hathifiles index` builds.
    definition: "tag:search"
  - name: hathifiles_update_and_search
    description: On DuckDB, or once that index exists, `hathifiles update` takes this selector or the next.
    definition:
      union:
        - {method: selector, value: hathifiles_update}
        - &index {method: tag, value: search, indirect_selection: empty}
  - name: hathifiles_rows_and_search
    definition:
      union:
        - {method: selector, value: hathifiles_rows}
        - *index
  - name: collections
    description: The harvested collections.
    definition: "tag:collections"
