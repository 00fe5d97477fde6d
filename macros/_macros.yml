version: 2

# The macros that models and tests call. Each of the others has a comment where it is defined.
macros:
  - name: bigint_type
    description: >
      The name by which `cast` knows a 64-bit integer.
  - name: checksum
    description: >
      A number that stands for some columns' values. It differs between engines and versions, so never store
      it.
  - name: differs
    description: >
      Whether two texts differ at all. A server's own comparison overlooks case and trailing spaces.
  - name: exact
    description: >
      Text that `distinct` compares character by character. A server would overlook case and accents.
  - name: folded
    description: >
      Text in lower case and without accents. DuckDB calls Python's rule as a UDF. A server folds the common
      characters, and leaves the others as they are.
  - name: is_folded
    description: >
      Whether `folded` has left nothing in a text that Python's rule would change within a word.
  - name: first_match
    description: >
      The first part of a text that a regular expression matches.
  - name: joined_lines
    description: >
      An aggregate: the values of a group, with a line break between each two.
  - name: normalised
    description: >
      An identifier field's normal values, joined by commas. DuckDB calls the Python rule as a UDF, such as
      `normalise_isbn`. A server cannot, so landing runs the same rule and stores its result.
  - name: one_row_per_item
    description: >
      The rows of a table, repeated for each item of a comma-separated list. The item is named `value`.
  - name: text_key
    description: >
      A 60-bit number that stands for a text. It is the same on every engine, so it may be stored.
  - name: to_integer
    description: >
      Text as an integer, or null unless it is one to `digits` digits.
  - name: is_mysql
    description: >
      Whether the target is MariaDB or MySQL.
  - name: applied_load_id
    description: >
      The last load that the current model has applied. Use it only if `is_incremental()`.
  - name: hf_load_id
    description: >
      The last load that `hf` has applied. A model with `follows_hf` in its meta counts as having applied it too.
