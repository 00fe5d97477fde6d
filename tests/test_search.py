"""search, the filters by word and by code, and the index, which must change no answer."""

import json
import random
import re
import unicodedata

import pyarrow as pa
import pytest

from ingest.hathifiles.folding import fold, fold_all, is_word
from ingest.questions.words.spellings import spellings
from tests.support import shelves

fill = shelves.fill
CASES = [
    ("mecanique celeste", [2, 4, 1, 3]),
    ("CÉLESTE Mécanique", [4, 2, 1, 3]),
    ("laplace celeste", [1]),
    ("mecaniqu", []),
    ("austen emma", [7, 8]),
    ("gullivers", [9]),
    ("Gulliver’s", [9]),
    ("gulliver", [9]),
    ("栽培", [10]),
    ("茶 山田太郎", [10]),
    ("天文學史", [11]),
    ("𠮷", [11]),
    ("培栽", []),
    ("ТОЛСТОЙ война", [12]),
    ("grosse oeuvres lodz kobenhavn orsted", [13]),
    ("gross", [25]),
    ("rat", [25]),
    ("donaudampfschifffahrtsgesellschaft", [25]),
    ("istoriia solov'ev quran tarikh", [14]),
    ("كتاب الاغاني", [15]),
    ("ιστορια ΕΛΛΑΔΟΣ", [16]),
    ("इतिहास", [17]),
    ("इतिह", []),
    ("100% (c++) \\ of_it", [22]),
    ("' or 1=1 --", []),
    ("old pamphlet", []),
    ("new pamphlet", [23]),
]


def found(warehouse, *arguments):
    return [row["record"] for row in json.loads(warehouse.run("search", *arguments, "--json").out)]


def exported(warehouse, *options):
    return warehouse.run("export", "--format", "workset", "--output", "-", *options).out.split()[1:]


@pytest.mark.parametrize(("words", "records"), CASES)
def test_search_finds_whole_words_in_any_script_with_the_best_first(built, words, records):
    assert found(built, words) == records


def test_search_gives_a_line_for_each_record(built):
    assert json.loads(built.run("search", "laplace", "--json").out) == [
        {
            "record": 1,
            "title": "Traité de mécanique céleste / par P.S. Laplace.",
            "author": shelves.LAPLACE,
            "year": 1799,
            "volumes": 2,
            "open": 1,
            "record_url": "https://catalog.hathitrust.org/Record/000000001",
        }
    ]
    result = built.run("search", "mecanique", "celeste", "--limit", "3")
    assert len(result.out.splitlines()) == 2 + 3 and "More records match" in result.err
    assert re.search(r"Laplace, Pierre Simon, marqui… +1799 +2 +1 +https", result.out)
    assert "9999" not in built.run("search", "orbits").out
    assert "No record" in built.run("search", "unicorn").err


def test_search_takes_the_filters_and_a_past_day(built):
    assert found(built, "celeste", "--open") == [1]
    assert found(built, "celeste", "--years", "1800-1900", "--limit", "1") == [2]
    assert found(built, "--title", "austen") == [8, 5]
    assert found(built, "jane", "--author", "austen", "--title", "novel") == [5]
    assert found(built, "old pamphlet", "--as-of", "2026-03-01") == [23]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ([], 2, "give some words"),
        (["?!"], 1, "has no word"),
        (["a", "--title", ""], 1, "has no word"),
        (["a " * 2000], 1, "2,000 characters"),
        (["a", "--limit", "0"], 2, "not between 1"),
        (["a", "--years", "1900-1800"], 2, "--years"),
        (["a", "--language", "englsh"], 1, "codes are: eng"),
        (["a", "--language", "frensh"], 1, "codes are: fre"),
        (["a", "--rights", "pd,pdd"], 1, "--rights 'pdd'. The nearest codes are: pd"),
        (["a", "--provider", "michigan"], 1, "codes are: umich"),
    ],
)
def test_search_that_cannot_match_gets_its_cause(built, arguments, code, cause):
    assert cause in built.run("search", *arguments, code=code).err


def test_filter_values_may_be_names(built, home):
    for name in "French", "fr", "fra", "FRE", "welsh,french,":
        assert exported(built, "--language", name) == ["b.1", "b.1b", "b.2", "b.4"]
    assert exported(built, "--language", "english") == exported(built, "--language", "eng") != []
    assert exported(built, "--bib-fmt", "book") == exported(built)
    assert exported(built, "--rights", "cc-zero") == []
    built.run("export", "--language", "elvish", "--output", "out.csv", code=1)
    assert not (home / "out.csv").exists()


def test_words_filter_export_and_changes(built):
    assert exported(built, "--title", "emma", "--author", "JANE austen") == ["b.7", "b.8"]
    assert exported(built, "--title", "emm") == []
    assert exported(built, "--title", "old", "--as-of", "2026-03-01") == ["b.23"]
    assert built.exported("--title", "gulliver") == [shelves.BOOKS[9]]
    export = ["export", "--output", "-", "--format", "tsv", "--table"]
    assert built.run(*export, "hf_oclc", "--author", "austen").out == "htid\tvalue\nb.5\t6\n"
    assert built.run(*export, "hf_oclc", "--author", "nobody").out == "htid\tvalue\n"
    assert built.run(*export, "hf_records", "--title", "traite").out.split("\n")[1][:3] == "1\t2"
    changes = ["changes", "--since", "2026-03-02", "--json"]
    everything = json.loads(built.run(*changes).out)
    assert json.loads(built.run(*changes, "--author", "austen").out) == everything[1:] != []
    assert json.loads(built.run(*changes, "--title", "pamph").out) == []


def test_spellings_find_every_text_that_folds_to_the_letters():
    rng = random.Random(1)
    blocks = (
        (0x41, 0x250),
        (0x300, 0x4FF),
        (0x5D0, 0x6D5),
        (0x904, 0x950),
        (0x1E00, 0x1FFF),
        (0x3041, 0x30FF),
    )
    blocks += (0xAC00, 0xAD00), (0xF900, 0xFB4F), (0xFF10, 0xFF9F)
    for _ in range(1000):
        text = "".join(filter(is_word, map(chr, rng.choices(range(*rng.choice(blocks)), k=4))))
        for form in text, unicodedata.normalize("NFD", text):
            assert re.search(spellings(fold(form)), form), ascii(form)


def test_a_column_folds_as_its_texts_do_one_by_one():
    rng = random.Random(1)
    pieces = ["A", "b ", "\n", "É", "e\u0301", "ß", "Ꭰ", "か", "\u3099", "𠮷", "—", "\xad", "’"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(0, 5))) for _ in range(3000)]
    for start in 0, 1000, 3000:
        assert fold_all(pa.array(texts)[start:]).to_pylist() == list(map(fold, texts[start:]))
