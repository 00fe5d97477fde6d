{#
  SQL that both dbt and `python -m ingest` send. Python renders this file with plain Jinja,
  so these macros may use their arguments and each other, and nothing of dbt's.
#}

{% macro format_version() %}1{% endmacro %}

{# The comment on each table that we make on a server. Tables without it are never touched. #}
{% macro ownership_mark() %}Kept by hathifiles-warehouse{% endmacro %}

{# A view can have no comment, so an alias in its definition marks it. #}
{% macro view_mark() %}kept_by_hathifiles{% endmacro %}

{% macro mysql_table_options() -%}
    engine = InnoDB character set utf8mb4 collate utf8mb4_general_ci comment '{{ ownership_mark() }}'
{%- endmacro %}

{# The staging tables, as statements separated by semicolons. Each is safe to repeat. #}
{% macro staging_ddl(schema, is_mysql) %}
    {% set options = mysql_table_options() if is_mysql else '' %}
    {% set text = 'mediumtext' if is_mysql else 'varchar' %}
    {% set exact = 'varchar(255) collate utf8mb4_bin' if is_mysql else 'varchar' %}
    {% set indexed = {'rights': 'varchar(255)', 'ht_bib_key': 'varchar(250)'} if is_mysql else {} %}

    create table if not exists {{ schema }}.hathifiles_rows (
        load_id integer,
        line_number integer,
        fingerprint bigint,
        previous_load_id integer,
        htid {{ exact }},
        {% for field in raw_fields().split() %}
            {{ field }} {{ indexed.get(field, text) }}{{ ',' if not loop.last }}
        {% endfor %}
        {% if is_mysql %}
            {% for field in identifier_fields().split() %}, {{ field }}_normalised {{ text }}{% endfor %},
            primary key (load_id, htid),
            {# All that landing and hf_matches_loads read of old rows. #}
            key versions (htid, load_id, fingerprint, rights, ht_bib_key)
        {% endif %}
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_mentions (
        load_id integer,
        htid {{ exact }}
        {{ ', primary key (load_id, htid)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_rejects (
        load_id integer,
        line_number integer,
        reason varchar(255),
        line {{ text }}
        {{ ', primary key (load_id, line_number)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_loads (
        load_id integer primary key,
        file_name varchar(255),
        kind varchar(16),
        file_date date,
        file_order integer,
        checksum varchar(32),
        line_count integer,
        added_count integer,
        changed_count integer,
        removed_count integer,
        rejected_count integer,
        duplicate_count integer,
        loaded_at datetime
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_seen (
        file_name {{ exact }},
        byte_count bigint,
        modified_ns bigint,
        is_skipped boolean,
        primary key (file_name, byte_count, modified_ns)
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_progress (
        model varchar(64) primary key,
        load_id integer,
        tested_load_id integer,
        identifier_rules varchar(32)
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_passes (
        load_id integer primary key,
        passed_at datetime
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_inherited_log (
        load_id integer primary key,
        file_name varchar(255),
        logged_at datetime
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_state (
        name varchar(64) primary key,
        value varchar(255)
    ) {{ options }};

    {# Last, so that a recorded version means that every table is there. #}
    {{ set_state(schema, is_mysql, 'format_version', format_version()) }}
{% endmacro %}

{# The fields after the htid, by HathiTrust's names. #}
{% macro raw_fields() %}
    access rights ht_bib_key description source {{ identifier_fields() }} title imprint
    rights_reason_code rights_timestamp us_gov_doc_flag rights_date_used pub_place lang bib_fmt
    collection_code content_provider_code responsible_entity_code digitization_agent_code
    access_profile_code author
{% endmacro %}

{% macro identifier_fields() %}source_bib_num oclc_num isbn issn lccn{% endmacro %}

{% macro upsert_into(is_mysql) %}{{ 'replace' if is_mysql else 'insert or replace' }} into{% endmacro %}

{% macro set_state(schema, is_mysql, name, value) %}
    {{ upsert_into(is_mysql) }} {{ schema }}.hathifiles_state values ('{{ name }}', '{{ value }}')
{% endmacro %}

{% macro newer_format_message(found) -%}
    This database is in format {{ found }}, and this version knows format {{ format_version() }}.
    {{- ' ' }}Nothing was changed. Upgrade hathifiles-warehouse.
{%- endmacro %}

{# Each table and view of a server's database, and whether we made it. #}
{% macro relation_owners(database) %}
    select
        found.table_name,
        found.table_type = 'VIEW' as is_view,
        found.table_comment = '{{ ownership_mark() }}' or exists (
            select 1 from information_schema.views as views
            where views.table_schema = '{{ database }}'
                and views.table_name = found.table_name
                and (
                    views.view_definition like '%`{{ view_mark() }}`%'
                    or views.table_name regexp '^stg_(hathifiles|collections)__'
                )
        ) as is_ours
    from information_schema.tables as found
    where found.table_schema = '{{ database }}'
{% endmacro %}

{# A server's named locks die with their connection. MySQL allows a name 64 characters. #}
{% macro lock_name(database, lock) -%}
    concat('hathifiles:', left(sha2('{{ database }}', 256), 32), ':{{ lock }}')
{%- endmacro %}

{# Each dbt thread holds one of these locks while it writes. #}
{% macro slot_count() %}32{% endmacro %}

{# The id of a connection on which dbt is writing, or null. #}
{% macro busy_connection(database) %}
    select coalesce(
        {% for slot in range(slot_count() | int) %}
            is_used_lock({{ lock_name(database, slot) }}){{ ',' if not loop.last }}
        {% endfor %}
    )
{% endmacro %}
