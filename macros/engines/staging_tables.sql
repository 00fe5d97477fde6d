{# Python renders this file too, with plain Jinja, so it may use nothing of dbt's. #}

{% macro format_version() %}2{% endmacro %}

{#
  The staging tables, as statements separated by semicolons. Each is safe to repeat. Format 2 only
  added tables, so these statements also upgrade format 1.
#}
{% macro staging_ddl(schema, is_mysql) %}
    {% set options = mysql_table_options() if is_mysql else '' %}
    {% set text = 'mediumtext' if is_mysql else 'varchar' %}
    {% set exact = 'varchar(255) collate utf8mb4_bin' if is_mysql else 'varchar' %}

    create table if not exists {{ schema }}.hathifiles_rows (
        load_id integer,
        line_number integer,
        fingerprint bigint,
        previous_load_id integer,
        htid {{ exact }},
        {% for field in raw_fields().split() %}
            {{ field }} {{ text }}{{ ',' if not loop.last }}
        {% endfor %}
        {% if is_mysql %}
            {% for field in identifier_fields().split() %}, {{ field }}_normalised {{ text }}{% endfor %},
            primary key (load_id, htid),
            {# Covers all that landing reads of old rows. #}
            key versions (htid, load_id, fingerprint)
        {% endif %}
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_mention_lists (
        load_id integer,
        part integer,
        packed_htids {{ 'mediumblob' if is_mysql else 'blob' }},
        primary key (load_id, part)
    ) {{ options }};

    create table if not exists {{ schema }}.hathifiles_withdrawals (
        withdrawn_load_id integer primary key,
        load_id integer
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
        {# The digest of the model's whole definition, which the identifier rules are part of. #}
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

    {{ upsert_into(is_mysql) }} {{ schema }}.hathifiles_state
    select 'last_format_1_load', coalesce(max(load_id), 0) from {{ schema }}.hathifiles_loads;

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
