selectors:
  - name: hathifiles
    description: Everything but the second feed, which costs nothing until it is asked for.
    default: true
    definition:
      union:
        - "fqn:*"
        - "source:*"
        - exclude: ["tag:collections"]
  - name: hathifiles_update
    description: What `hathifiles update` builds when the project's files have changed.
    definition:
      union:
        - "fqn:*"
        - exclude: ["tag:collections", "tag:unit", "tag:keys"]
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
  - name: collections
    description: The harvested collections.
    definition: "tag:collections"
