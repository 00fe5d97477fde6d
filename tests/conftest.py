import os
import shutil

import pytest

from tests.support.mariadb import Server
from tests.support.site import Site
from tests.support.warehouse import Warehouse


def pytest_addoption(parser):
    parser.addoption("--target", default="duckdb", choices=["duckdb", "mariadb", "mysql"])


def pytest_configure(config):
    config.addinivalue_line("markers", "server: needs --target mariadb or mysql")
    config.addinivalue_line("markers", "embedded: is about DuckDB alone")


def pytest_collection_modifyitems(config, items):
    other = "server" if config.getoption("target") == "duckdb" else "embedded"
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test away from the developer's own databases, gateway and files."""
    for name in list(os.environ):
        if name.startswith(("MARIADB_", "HATHIFILES_", "DBT_", "PUSHGATEWAY", "JOB_")):
            monkeypatch.delenv(name)
    # The same paths for each test, so that dbt need parse the project only once.
    base = tmp_path_factory.getbasetemp()
    home = base / "home"
    shutil.rmtree(home, ignore_errors=True)
    (home / "files").mkdir(parents=True)
    monkeypatch.chdir(home)
    monkeypatch.setenv("HATHIFILES_DIR", str(home / "files"))
    monkeypatch.setenv("HATHIFILES_DUCKDB", str(home / "hathifiles.duckdb"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    monkeypatch.setenv("DBT_TARGET_PATH", str(base / "target"))
    monkeypatch.setenv("DBT_LOG_PATH", str(base / "logs"))
    return home


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("mariadb"))
    yield server
    server.kill()
    shutil.rmtree(server.folder)


@pytest.fixture
def server(running_server, home, monkeypatch):
    running_server.empty()
    for name, value in running_server.variables.items():
        monkeypatch.setenv(name, value)
    return running_server


@pytest.fixture
def warehouse(request, home):
    target = request.config.getoption("target")
    if target != "duckdb":
        request.getfixturevalue("server")
    return Warehouse(target, home / "files")


@pytest.fixture
def site():
    with Site() as site:
        yield site
        site.shutdown()
