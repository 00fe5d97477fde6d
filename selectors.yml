selectors:
  - name: hathifiles
    description: Everything but the second feed, which costs nothing until it is asked for.
    default: true
    definition:
      union:
        - "fqn:*"
        - "source:*"
        - exclude: ["tag:collections"]
  - name: collections
    description: The harvested collections.
    definition: "tag:collections"
