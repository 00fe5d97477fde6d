{# Python renders this file too, with plain Jinja, so it may use nothing of dbt's. #}

{# The comment on each table that we make on a server. Tables without it are never touched. #}
{% macro ownership_mark() %}Kept by hathifiles-warehouse{% endmacro %}

{# A view can have no comment, so an alias in its definition marks it. #}
{% macro view_mark() %}kept_by_hathifiles{% endmacro %}

{% macro mysql_table_options() -%}
    engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_general_ci comment '{{ ownership_mark() }}'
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
                    or views.table_name regexp '^(stg_hathifiles|stg_collections|int_volumes|int_loads)__'
                )
        ) as is_ours
    from information_schema.tables as found
    where found.table_schema = '{{ database }}'
{% endmacro %}
