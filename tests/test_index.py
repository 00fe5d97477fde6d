"""The index of titles makes searches quicker, and changes no answer."""

import hashlib
import random

import pytest

from ingest.hathifiles.folding import fold, is_word
from ingest.hathifiles.tables import TITLE_PAGES
from tests.support import shelves
from tests.support.files import CHECKOUT, full, upd
from tests.support.shelves import book
from tests.test_search import CASES, exported, found

pytestmark = pytest.mark.adapter


def paged_lines(warehouse):
    pages = warehouse.column(f"select titles from {TITLE_PAGES}")
    return sorted(line for page in pages for line in page.split("\n"))


def test_a_change_to_folding_changes_the_definition_of_the_index():
    digest = hashlib.sha256((CHECKOUT / "ingest/hathifiles/folding.py").read_bytes()).hexdigest()
    assert f'folding: "{digest[:12]}"' in (CHECKOUT / "models/search/_search.yml").read_text()


def test_index_gives_the_same_answers_and_follows_each_update(warehouse, home):
    assert "no built tables" in warehouse.run("index", code=1).err
    warehouse.update(full("0301"), shelves.BOOKS)
    with warehouse.connect() as database:
        assert (TITLE_PAGES in database.relations()) == (warehouse.target == "duckdb")
    warehouse.run("index")
    assert "Nothing new" in warehouse.run("update").out
    before = paged_lines(warehouse)
    assert len(before) == len({line.split("\t")[3] for line in shelves.BOOKS})

    # Plain dbt leaves the index behind, so a search reads the newer rows from staging.
    warehouse.land(upd("0302"), shelves.DAILY)
    warehouse.dbt("build")
    assert paged_lines(warehouse) == before and found(warehouse, "late arrival") == [24]

    warehouse.update(upd("0303"), [shelves.BOOKS[9].replace("deny\tic", "allow\tpd")])
    assert len(paged_lines(warehouse)) == len(before) + len(shelves.DAILY)
    assert [(words, found(warehouse, words)) for words, _ in CASES] == CASES
    assert exported(warehouse, "--title", "celeste", "--open") == ["b.1"]
    assert exported(warehouse, "--title", "old") == []
    (home / "in.csv").write_text("Title\nOld name of a pamphlet\nNew name of a pamphlet\n")
    matched = warehouse.run("match", "in.csv", "--by-title", "--output", "-").out
    assert [row.split(",")[1] for row in matched.splitlines()[1:]] == ["", "title"]

    warehouse.run("undo", upd("0302"), "--yes")
    assert (found(warehouse, "old pamphlet"), found(warehouse, "new pamphlet")) == ([23], [])
    # Were the pages not read, a search would still find it.
    warehouse.execute(f"delete from {TITLE_PAGES}")
    assert found(warehouse, "gulliver") == []
    warehouse.run("reset", "--yes")
    with warehouse.connect() as database:
        assert TITLE_PAGES not in database.relations()


def test_index_is_rebuilt_after_too_many_changes_to_compare(warehouse, project):
    settings = project / "models/search/_search.yml"
    settings.write_text(settings.read_text().replace("most_changes: 2000000", "most_changes: 2"))
    warehouse.update(full("0301"), [book(1, "First")])
    warehouse.run("index")
    loads = f"select distinct load_id from {TITLE_PAGES} order by 1"
    warehouse.update(upd("0302"), [book(2, "Second"), book(3, "Third")])
    assert warehouse.column(loads) == [1, 2]
    warehouse.update(upd("0303"), [book(1, "Renamed"), book(4, "Fourth"), book(5, "Fifth")])
    assert warehouse.column(loads) == [3] and len(paged_lines(warehouse)) == 6
    assert found(warehouse, "renamed") == [1]


def test_index_keeps_every_letter_and_the_order_of_common_words(warehouse):
    rng = random.Random(1)
    vocabulary = ["sea", "salt", "the", "of", "tide", "Mr.", ":", "/", "by", "—", "Éa,", "(x)"]
    titles = [" ".join(rng.choices(vocabulary, k=rng.randint(1, 25))) for _ in range(900)]
    # Each letter has a page to itself, but for the large scripts that folding leaves alone.
    letters = [c for c in map(chr, range(128, 0x10000)) if is_word(c)]
    letters = [c for c in letters if c < "\u3100" or fold(c) != c]
    warehouse.update(
        full("0301"),
        [book(n, title, rng.choice(["", "Salt, A."])) for n, title in enumerate(titles, 1)]
        + [book(999, "Of " * 30 + ": sea", lang="wel")]
        + [book(256 * ord(letter), f"x{letter}x") for letter in letters],
    )
    searches = [
        (words, "--limit", limit) for words in ("sea", "salt tide", "ea of") for limit in (1, 7, 50)
    ]
    searches.append(("sea", "--language", "welsh"))
    warehouse.execute(f"drop table if exists {TITLE_PAGES}")
    scanned = [found(warehouse, *search) for search in searches]
    warehouse.run("index")
    assert [found(warehouse, *search) for search in searches] == scanned and all(scanned)

    pages = warehouse.query(
        f"select page_number, is_folded, titles from {TITLE_PAGES} where page_number >= 128"
    )
    assert len(pages) == len(letters)
    wrong = [
        hex(code)
        for code, is_folded, page in pages
        if (page if is_folded else fold(page)).split("\t")[1] != fold(f"x{chr(code)}x")
    ]
    assert not wrong, wrong
