{# The second feed's staging tables. Python renders this file too, with plain Jinja. #}
{% macro collections_ddl(schema, is_mysql, options) %}
    {% set text = 'longtext' if is_mysql else 'varchar' %}
    {% set exact = 'varchar(255) collate utf8mb4_bin' if is_mysql else 'varchar' %}

    create table if not exists {{ schema }}.collections_raw (
        harvest_id integer,
        data_path {{ exact }},
        raw_digest char(32),
        body {{ text }}
        {{ ', primary key (data_path, raw_digest), key (harvest_id)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_items (
        harvest_id integer,
        data_path {{ exact }},
        role varchar(16),
        item_number integer,
        item_key {{ text }},
        raw_digest char(32)
        {{ ', primary key (harvest_id, role, item_number)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_records (
        harvest_id integer,
        data_path {{ exact }},
        record_key char(32),
        record_id {{ text }},
        fields_digest char(32),
        raw_digests {{ text }},
        fields {{ text }}
        {{ ', primary key (data_path, record_key, harvest_id), key (harvest_id)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_notices (
        harvest_id integer,
        data_path {{ exact }},
        position integer,
        kind varchar(16),
        address {{ text }},
        message {{ text }}
        {{ ', primary key (harvest_id, position)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_mappings (
        data_path {{ exact }} primary key,
        mapping_digest char(32),
        terms_digest char(32),
        plan {{ text }},
        landed_at datetime,
        tested_digest char(32)
    ) {{ options }};

    create table if not exists {{ schema }}.collections_terms (
        terms_digest char(32),
        map_name varchar(32),
        term {{ exact }},
        position integer,
        value {{ text }},
        value_key {{ exact }}
        {{ ', primary key (terms_digest, map_name, term, position)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_mapped (
        data_path {{ exact }},
        record_key char(32),
        record_id {{ text }},
        harvest_id integer,
        rule_values {{ text }}
        {{ ', primary key (data_path, record_key)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_deliveries (
        data_path {{ exact }},
        step varchar(16),
        destination {{ text }},
        source_digest char(32),
        checksum varchar(64),
        delivered_at datetime,
        failure {{ text }},
        failed_at datetime,
        primary key (data_path, step)
    ) {{ options }};

    create table if not exists {{ schema }}.collections_indexed (
        data_path {{ exact }},
        step varchar(16),
        id {{ exact }}
        {{ ', primary key (data_path, step, id)' if is_mysql }}
    ) {{ options }};

    create table if not exists {{ schema }}.collections_sent (
        data_path {{ exact }},
        checksum varchar(64),
        part integer,
        packed {{ text }}
        {{ ', primary key (data_path, checksum, part)' if is_mysql }}
    ) {{ options }};

    {# Last, so that its being there means that the feed can be read. #}
    create table if not exists {{ schema }}.collections_harvests (
        harvest_id integer primary key,
        data_path {{ exact }},
        provider varchar(255),
        collection varchar(255),
        request_digest char(32),
        fetched_at datetime,
        ended_at datetime,
        failure {{ text }},
        record_count integer,
        found_count integer,
        new_count integer,
        changed_count integer,
        withdrawn_count integer,
        filtered_count integer,
        repeated_count integer,
        failed_count integer
    ) {{ options }}
{% endmacro %}
