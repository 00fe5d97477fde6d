{# Each volume table records, outside itself, the last load that it has applied. #}

{% macro volume_models() %}
    {{ return(['hf', 'hf_isbn', 'hf_issn', 'hf_lccn', 'hf_oclc', 'hf_source_bib']) }}
{% endmacro %}

{# False while parsing, and when compiling before anything has made the staging tables. #}
{% macro has_state() %}{{ return(execute and (is_writing_command() or staging_exists())) }}{% endmacro %}

{% macro newest_load_id() %}
    {{ return(first_value('select coalesce(max(load_id), 0) from ' ~ staging_schema() ~ '.hathifiles_loads') | int) }}
{% endmacro %}

{# Progress by model, leaving out any that was built under other identifier rules. #}
{% macro read_progress() %}
    {% set progress = {} %}
    {% if has_state() %}
        {% for name, load_id, tested_load_id in run_query(
            'select model, load_id, tested_load_id from ' ~ staging_schema() ~ '.hathifiles_progress'
            ~ ' where identifier_rules = ' ~ identifier_rules()
        ) %}
            {% do progress.update({name: {'applied': load_id | int, 'tested': tested_load_id | int}}) %}
        {% endfor %}
    {% endif %}
    {{ return(progress) }}
{% endmacro %}

{% macro applied_load_id() %}
    {{ return(read_progress()[model.name].applied if is_incremental() else 0) }}
{% endmacro %}

{# Runs after the data is written. Applying a load twice is harmless; skipping one is not. #}
{% macro record_progress() %}
    {% if execute and model.name in volume_models() %}
        {% set tested = read_progress()[model.name].tested if is_incremental() else 0 %}
        {{ upsert_into(is_mysql()) }} {{ staging_schema() }}.hathifiles_progress
        values ('{{ model.name }}', {{ newest_load_id() }}, {{ tested }}, {{ identifier_rules() }})
    {% endif %}
{% endmacro %}

{# Extends dbt's own: a volume table with no usable progress is rebuilt whole. #}
{% macro should_full_refresh() %}
    {{ return(dbt.should_full_refresh() or (model.name in volume_models() and model.name not in read_progress())) }}
{% endmacro %}
