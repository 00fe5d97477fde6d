def test_questions_before_a_build_and_on_empty_tables(warehouse, home):
    (home / "holdings.csv").write_text("ISBN\n0405047223\n")
    commands = [
        ["lookup", "252"],
        ["match", "holdings.csv", "--output", "out.csv"],
        ["changes", "--since", "2026-01-01"],
        ["export", "--output", "out.parquet"],
        ["sql", "select * from hf"],
        ["report"],
    ]
    for command in commands:
        assert "no built tables yet" in warehouse.run(*command, code=1).err
    assert sorted(path.name for path in home.iterdir()) == ["files", "holdings.csv"]
    warehouse.dbt("run")
    warehouse.dbt("seed")
    for command in commands:
        warehouse.run(*command)
    assert (home / "out.csv").read_text().splitlines()[1] == "0405047223,,0,0,0,,,0,not_found"
    assert "<strong>0</strong>Volumes" in (home / "report.html").read_text()
