import random
from collections import Counter
from datetime import timedelta

import pytest

from ingest.hathifiles.names import Name
from ingest.hathifiles.tables import VOLUME_TABLES
from tests.support.files import full, line, upd
from tests.support.histories import (
    expected_history,
    expected_redirects,
    expected_tables,
    lines_in_force,
    random_files,
    random_steps,
    standing_files,
)
from tests.support.warehouse import Warehouse


def seeds(first, *others):
    return [first, *(pytest.param(seed, marks=pytest.mark.slow) for seed in others)]


@pytest.mark.adapter
def test_history_with_every_awkward_turn(warehouse):
    isbn, other = {"isbn": "0405047223"}, {"title": "Other"}
    stay = line("a.stay")
    steps = [
        (
            full("0301"),
            [stay, line("a.isbn", **isbn), line("a.gone", **isbn), line("a.back")],
            "build",
        ),
        # Loses its last ISBN; a change. Then only one table is built.
        (upd("0302"), [line("a.isbn"), line("a.back", **other)], "hf_isbn"),
        # A change back across files, and a line that only repeats; no build.
        (upd("0304"), [line("a.back"), stay], None),
        # Late: it may add, but must not undo the repeated line.
        (upd("0303"), [line("a.stay", **other), line("a.late", **isbn)], "build"),
        # A removal, and a change and a change back within one file.
        (full("0401"), [line("a.stay", **other), stay, line("a.isbn"), line("a.back")], "hf"),
        (upd("0402"), [line("a.gone", issn="0134-045X")], "build"),
    ]
    for count, (name, lines, build) in enumerate(steps, 1):
        warehouse.land(name, lines)
        expected = expected_tables(lines_in_force([step[:2] for step in steps[:count]]))
        if build == "build":
            warehouse.dbt("build")
            assert warehouse.tables() == expected
        elif build:
            warehouse.dbt("build", "--select", build)
            assert warehouse.tables([build])[build] == expected[build]
    assert sorted(warehouse.column("select htid from hf")) == [
        "a.back",
        "a.gone",
        "a.isbn",
        "a.stay",
    ]
    assert [row[2:5] for row in warehouse.log()] == [
        (4, 0, 0), (0, 2, 0), (0, 1, 0), (1, 0, 0), (0, 0, 2), (1, 0, 0),
    ]  # fmt: skip


@pytest.mark.parametrize("seed", seeds(0, 1, 2))
def test_incremental_tables_equal_a_full_refresh_and_a_plain_model(warehouse, seed):
    rng = random.Random(seed)
    files = random_files(rng, days=8)
    for count, (name, lines) in enumerate(files, 1):
        warehouse.land(name, lines)
        expected, choice = expected_tables(lines_in_force(files[:count])), rng.random()
        if choice < 0.4 or count in (1, len(files)):
            warehouse.run("update", warehouse.folder / name)
            assert warehouse.tables() == expected
        elif choice < 0.7:
            table = rng.choice(VOLUME_TABLES)
            warehouse.dbt("build", "--select", table)
            assert warehouse.tables([table])[table] == expected[table]
    log = warehouse.tables(["hf_log", "hf_rejects"])
    warehouse.dbt("build", "--full-refresh")
    assert warehouse.tables() == expected
    assert warehouse.tables(["hf_log", "hf_rejects"]) == log


def take_step(warehouse, name, lines):
    if lines is None:
        warehouse.land_undo(name)
    else:
        warehouse.land(name, lines)


@pytest.mark.parametrize("seed", seeds(*range(10, 22)))
def test_landed_lines_follow_late_corrected_and_undone_files(warehouse, seed):
    steps = random_steps(random.Random(seed), days=8)
    for count, step in enumerate(steps, 1):
        take_step(warehouse, *step)
        assert warehouse.lines() == lines_in_force(steps[:count])


@pytest.mark.parametrize("seed", seeds(31, 30, 32, 33))
def test_tables_and_each_past_day_follow_late_corrected_and_undone_files(warehouse, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, days=8)
    for count, step in enumerate(steps, 1):
        take_step(warehouse, *step)
        if rng.random() < 0.2 or count == len(steps):
            warehouse.dbt("build", "--selector", "hathifiles_update")
            assert warehouse.tables() == expected_tables(lines_in_force(steps[:count]))

    first = min(Name(name).date for name in standing_files(steps))
    days = [first + timedelta(offset) for offset in range(9)]
    for day in days:
        assert warehouse.exported("--as-of", day) == lines_in_force(steps, day)
    history = warehouse.query("select htid, first_day, last_day from hf_history")
    assert Counter(history) == expected_history(steps, days)
    assert set(warehouse.query("select * from hf_redirects")) == expected_redirects(steps) != set()


@pytest.mark.server
def test_both_engines_give_the_same_tables(warehouse):
    engines = [warehouse, Warehouse("duckdb", warehouse.folder)]
    odd = line("a.odd", access="1 ", rights_date_used="19uu", lccn='"\\ é\0', title="\\N 😀\\")
    for count, (name, lines) in enumerate(random_files(random.Random(99), days=6)):
        for engine in engines:
            (engine.update if count % 3 == 0 else engine.land)(name, [*lines, odd])
    for engine in engines:
        engine.run("update")
    names = [*VOLUME_TABLES, "hf_rejects", "hf_rights_codes"]
    assert engines[0].tables(names) == engines[1].tables(names)
    assert engines[0].log() == engines[1].log()
