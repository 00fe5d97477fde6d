{# The gate is the model whose tests run before any volume table changes. #}
{% macro is_gate(node) %}{{ return(node.config.meta.get('is_gate', false)) }}{% endmacro %}

{% macro gate_of(test) %}
    {% for id in test.depends_on.nodes if id in graph.nodes and is_gate(graph.nodes[id]) %}
        {{ return(graph.nodes[id]) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# dbt makes a model wait for a test only if all that the test reads is upstream of that model. #}
{% macro refuse_late_gate_tests() %}
    {% for test in graph.nodes.values() if test.resource_type == 'test'
        and test.unique_id in selected_resources and test.config.severity | lower == 'error' and gate_of(test) %}
        {% set gate = gate_of(test) %}
        {% for id in test.depends_on.nodes | reject('in', ancestors(gate) + [gate.unique_id]) %}
            {% do exceptions.raise_compiler_error(
                'The test ' ~ test.name ~ ' reads ' ~ id.split('.')[-1] ~ ', so dbt could run it after the'
                ~ ' tables have changed. Nothing was changed. A test of ' ~ gate.name ~ ' may read only what'
                ~ ' is upstream of it; the top of ' ~ gate.original_file_path ~ ' lists those models.'
            ) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
