name: hathifiles
version: "0.2.0"
config-version: 2
profile: hathifiles
require-dbt-version: [">=1.7.20", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false
  # dbt-mysql holds dbt at 1.7, so tests keep the syntax that both versions read.
  require_generic_test_arguments_property: false
  skip_nodes_if_on_run_start_fails: true

on-run-start: "{{ begin_run() }}"
on-run-end:
  - "{{ publish_loads(results, log=ref('hf_log'), published=ref('int_loads__published')) }}"
  - "{{ show_failing_rows(results) }}"

models:
  hathifiles:
    +pre-hook: "{{ hold_turn() }}"
    +post-hook: "{{ record_progress() }}"
    collections:
      +tags: [collections]

seeds:
  hathifiles:
    +pre-hook: "{{ hold_turn() }}"
    collections:
      +tags: [collections]

clean-targets: [target, logs]
