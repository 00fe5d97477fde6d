{# Settings for the model that is about to be built. They last until the next one's. #}
{% macro tune_duckdb() %}
    {% if not is_mysql() %}
        {# Packing the identifier tables would take four times as long as writing them. #}
        set force_compression = '{{ "uncompressed" if model.name in volume_models()[1:] else "auto" }}';
        reset threads;
        {% if model.name in volume_models() %}
            {# A thread that waits for its turn in Python would leave its core idle. #}
            set threads = current_setting('threads') + 2;
        {% endif %}
    {% endif %}
{% endmacro %}
