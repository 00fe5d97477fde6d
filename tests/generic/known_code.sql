{# One row per code that the seed lacks, however many volumes have it. #}
{% test known_code(model, column_name, codes) %}

select used.code as unknown_{{ column_name }}
from (select distinct {{ column_name }} as code from {{ model }}) as used
left join {{ codes }} as known on known.code = used.code
where used.code <> '' and known.code is null

{% endtest %}
