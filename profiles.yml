# The one place where connections are defined: `python -m ingest` reads this file too.
hathifiles:
  # With a server named and no target chosen, fail rather than fill a local file. dbt prints the name.
  target: >-
    {{ env_var('DBT_TARGET', '') or (
      'none chosen: MARIADB_HATHIFILES_RW_* is set, so pass --target or set DBT_TARGET'
      if env_var('MARIADB_HATHIFILES_RW_HOST', '') or env_var('MARIADB_HATHIFILES_RW_DATABASE', '')
        or env_var('MARIADB_HATHIFILES_RW_USERNAME', '')
      else 'duckdb') }}
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('HATHIFILES_DUCKDB', '') or 'hathifiles.duckdb' }}"
      # Each query uses every core, and two at once would halve its memory.
      threads: 1
      # So that nobody can take the file between two models.
      keep_open: true
      config_options:
        memory_limit: "{{ env_var('HATHIFILES_MEMORY', '') or '2500MB' }}"
        preserve_insertion_order: false
        autoinstall_known_extensions: false
        # So that analysts' 1.x clients can open the file.
        storage_compatibility_version: v1.0.0
      plugins:
        - {module: ingest.hathifiles.dbt_plugin, alias: identifiers}
        - {module: ingest.collections.dbt_plugin, alias: mappings}

    mariadb: &server
      # dbt-mysql's `mariadb`, with the TLS checks and session settings of ingest/engines/mysql_session.py.
      type: hathifiles_mariadb
      server: "{{ env_var('MARIADB_HATHIFILES_RW_HOST') }}"
      port: "{{ env_var('MARIADB_HATHIFILES_RW_PORT', '3306') | as_number }}"
      username: "{{ env_var('MARIADB_HATHIFILES_RW_USERNAME') }}"
      password: "{{ env_var('MARIADB_HATHIFILES_RW_PASSWORD', '') }}"
      schema: "{{ env_var('MARIADB_HATHIFILES_RW_DATABASE') }}"
      charset: utf8mb4
      collation: utf8mb4_general_ci
      # A third query works while another waits for the disk. More would only hold up hf.
      threads: 3

    mysql:
      <<: *server
      type: hathifiles_mysql
