{# Whether an incremental run could not give the rows that a rebuild gives. #}
{% macro is_outdated(node) %}
    {% if not execute or node.config.materialized != 'incremental' %}{{ return(false) }}{% endif %}
    {% set progress = progress_of(node) %}
    {% if not progress %}{{ return(is_volume_table(node) or 'hathifiles' in node.tags) }}{% endif %}
    {% set is_redefined = progress.definition != definition_of(node) %}
    {% if is_volume_table(node) %}
        {# The rows of a published load are no longer pending, so a table that missed one cannot catch up. #}
        {{ return(is_redefined or progress.applied < newest_load_id('hathifiles_passes')) }}
    {% endif %}
    {{ return(is_redefined and node.config.full_refresh != false) }}
{% endmacro %}

{# Whether hf has applied more changes since the model's last run than its meta's `most_changes`. #}
{% macro is_far_behind(node) %}
    {% set progress = execute and 'most_changes' in node.config.meta and progress_of(node) %}
    {% if not progress %}{{ return(false) }}{% endif %}
    {{ return(node.config.meta.most_changes < first_value(
        'select coalesce(sum(added_count + changed_count), 0) from ' ~ staging_schema() ~ '.hathifiles_loads'
        ~ ' where load_id between ' ~ (progress.applied + 1) ~ ' and ' ~ hf_load_id()
    )) }}
{% endmacro %}

{#
  A digest of a model's SQL, macros and declared columns. A volume table can always be made again
  from staging, so its digest also covers the models that it is made from, and the identifier rules.
#}
{% macro definition_of(built) %}
    {# dbt 1.7 renames the data types in `model`, so read the graph. It keeps the result for this run. #}
    {% set node = graph.nodes[built.unique_id] %}
    {% if 'definition' in node %}{{ return(node.definition) }}{% endif %}
    {% set parts = [node.raw_code, node.config.meta] %}
    {% for column in node.columns.values() if column.data_type %}
        {% do parts.append([column.name, column.data_type]) %}
    {% endfor %}
    {% if is_volume_table(node) %}
        {% for id in ancestors(node, through_gate=false) | sort if id in graph.nodes %}
            {% do parts.append(graph.nodes[id].raw_code or graph.nodes[id].checksum.checksum) %}
        {% endfor %}
        {% do parts.append(identifier_rules()) %}
    {% endif %}
    {% if node.config.materialized == 'incremental' %}
        {% do parts.append(macros_called_by(parts | select('string') | join, found={})) %}
    {% endif %}
    {% do node.update({'definition': local_md5(tojson(parts, sort_keys=true))}) %}
    {{ return(node.definition) }}
{% endmacro %}

{# The code of each macro that some code calls, in any dialect. Those of this folder change no row. #}
{% macro macros_called_by(code, found) %}
    {% set called = modules.re.findall('(\\w+) *[(]', code) %}
    {% for name, callable in context[project_name].items() if name.split('__')[-1] in called or name in called %}
        {% if name not in found and not callable.macro.original_file_path.startswith('macros/incremental/') %}
            {% do found.update({name: callable.macro.macro_sql}) %}
            {% do macros_called_by(callable.macro.macro_sql, found) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{% macro ancestors(node, through_gate=true) %}
    {% set found = [] %}
    {% for id in node.depends_on.nodes %}
        {% set parent = graph.nodes.get(id) %}
        {% if not parent %}
            {% do found.append(id) %}
        {% elif through_gate or not is_gate(parent) %}
            {% do found.extend([id] + ancestors(parent, through_gate)) %}
        {% endif %}
    {% endfor %}
    {{ return(found | unique | list) }}
{% endmacro %}
