{% macro folded(text) %}{{ return(adapter.dispatch('folded')(text)) }}{% endmacro %}
{% macro duckdb__folded(text) %}fold_words({{ text }}){% endmacro %}

{#
  A character's sort weight in utf8mb4_general_ci is the code of its capital without accents. That
  would lose a four-byte character, so a text that has one stays as it is. Without `(?-i)`, one of the
  accents would match the letter iota.
#}
{% macro mysql__folded(text) -%}
    {%- set letters = {
        'ß': 'ss', 'æ': 'ae', 'œ': 'oe', 'ø': 'o', 'ł': 'l', 'đ': 'd', 'ð': 'd', 'þ': 'th', 'й': 'и',
    } -%}
    {%- set plain = ['regexp_replace(lower(' ~ text ~ "), '(?-i)[\u0300-\u036f\ufe20-\ufe2f\u02b9-\u02bf]', '')"] -%}
    {%- for letter, spelling in letters.items() -%}
        {%- do plain.append('replace(' ~ plain[-1] ~ ", '" ~ letter ~ "', '" ~ spelling ~ "')") -%}
    {%- endfor -%}
    case
        when {{ text }} regexp '[{{ "\U00010000-\U0010ffff" }}]' then {{ text }}
        else lower(convert(convert(
            weight_string({{ plain[-1] }} collate utf8mb4_general_ci)
        using utf16) using utf8mb4)) collate utf8mb4_bin
    end
{%- endmacro %}

{% macro mariadb__folded(text) %}{{ mysql__folded(text) }}{% endmacro %}

{% macro is_folded(text) %}{{ return(adapter.dispatch('is_folded')(text)) }}{% endmacro %}
{% macro duckdb__is_folded(text) %}true{% endmacro %}

{# Besides ASCII and punctuation: the plain letters of Greek, Cyrillic, Hebrew, Arabic, kana, Chinese and Korean. #}
{% macro mysql__is_folded(text) -%}
    {%- set letters = '\u03b1-\u03c1\u03c3-\u03c9\u0430-\u0438\u043a-\u044f\u0454\u0456\u05d0-\u05ea'
        ~ '\u0621\u0627-\u063a\u0641-\u064a\u067e\u0686\u0698\u06a9\u06af\u06cc'
        ~ '\u3005\u3041-\u3096\u30a1-\u30fc\u3400-\u9fff\uac00-\ud7a3' -%}
    {{ text }} not regexp '(?-i)[^\\x00-@\\[-~\\p{P}\\p{S}\\p{Z}{{ letters }}]'
{%- endmacro %}

{% macro mariadb__is_folded(text) %}{{ mysql__is_folded(text) }}{% endmacro %}
