import os
import shutil

import pytest

from tests.support.library import fill
from tests.support.mariadb import Server
from tests.support.quick_dbt import quicken_dbt
from tests.support.site import Site
from tests.support.warehouse import Warehouse, copy_project

SETTINGS = (
    *("MARIADB_", "HATHIFILES_", "DBT_", "PUSHGATEWAY", "JOB_", "CATALOG_SOURCE", "ARCHIVE_PATH"),
    *("S3_", "AWS_", "DEV_ROLE", "API_", "PRODUCTION_API_", "MAIL_", "SMTP_", "SKIP_", "AIRFLOW"),
    *("DEFAULT_DAG_SCHEDULE", "DLME_"),
)


def pytest_addoption(parser):
    parser.addoption("--target", default="duckdb", choices=["duckdb", "mariadb", "mysql"])
    parser.addoption(
        "--airflow", metavar="COMMAND", help="run only the DAGs' tests, with this Airflow"
    )


def pytest_configure(config):
    quicken_dbt()
    config.addinivalue_line("markers", "server: needs --target mariadb or mysql")
    config.addinivalue_line("markers", "embedded: is about DuckDB alone")
    config.addinivalue_line("markers", "adapter: also runs on the other adapters of dbt 1.7")
    config.addinivalue_line("markers", "slow: left to `make test-slow`")
    config.addinivalue_line("markers", "airflow: runs only with --airflow")


def pytest_collection_modifyitems(config, items):
    other = "server" if config.getoption("target") == "duckdb" else "embedded"
    items[:] = [
        item
        for item in items
        if not item.get_closest_marker(other)
        and bool(item.get_closest_marker("airflow")) == bool(config.getoption("airflow"))
    ]


def isolate(patch, variables):
    """Keep a test away from the developer's own databases, sites, mail and files."""
    for name in list(os.environ):
        if name.startswith(SETTINGS):
            patch.delenv(name)
    for name, value in variables.items():
        patch.setenv(name, str(value))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    # The same paths for each test, so that dbt need parse the project only once.
    base = tmp_path_factory.getbasetemp()
    home = base / "home"
    shutil.rmtree(home, ignore_errors=True)
    (home / "files").mkdir(parents=True)
    monkeypatch.chdir(home)
    variables = {
        "HATHIFILES_DIR": home / "files",
        "HATHIFILES_DUCKDB": home / "hathifiles.duckdb",
        "XDG_CACHE_HOME": home / "cache",
        "DBT_TARGET_PATH": base / "target",
        "DBT_LOG_PATH": base / "logs",
        "DBT_LOG_LEVEL_FILE": "none",
    }
    isolate(monkeypatch, variables)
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
def own_server(request, home, tmp_path_factory, monkeypatch):
    """Gives a function that starts a server with other settings, and returns its warehouse."""

    def start(*settings):
        server = Server(tmp_path_factory.mktemp("mariadb"), *settings)
        request.addfinalizer(lambda: (server.kill(), shutil.rmtree(server.folder)))
        server.empty()
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        return server, Warehouse(request.config.getoption("target"), home / "files")

    return start


@pytest.fixture
def warehouse(request, home):
    target = request.config.getoption("target")
    if target != "duckdb":
        request.getfixturevalue("server")
    return Warehouse(target, home / "files")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A copy of the dbt project, which the commands use and a test may edit."""
    copy_project(tmp_path)
    for module in "dbt_runner", "project":
        monkeypatch.setattr(f"ingest.{module}.project_folder", lambda: tmp_path)
    monkeypatch.setenv("DBT_TARGET_PATH", str(tmp_path / "target"))
    return tmp_path


@pytest.fixture
def site():
    with Site() as site:
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def library(request, tmp_path_factory):
    """A warehouse that is built once, for a module whose tests only read it.

    A module with a `fill` of its own gets that one's volumes.
    """
    folder, target = tmp_path_factory.mktemp("library"), request.config.getoption("target")
    variables = {"HATHIFILES_DUCKDB": str(folder / "library.duckdb"), "XDG_CACHE_HOME": str(folder)}
    if target != "duckdb":
        server = request.getfixturevalue("running_server")
        server.empty()
        variables |= server.variables
    with pytest.MonkeyPatch.context() as patch:
        isolate(patch, variables | {"DBT_TARGET_PATH": tmp_path_factory.getbasetemp() / "target"})
        getattr(request.module, "fill", fill)(Warehouse(target, folder))
    return Warehouse(target, folder), variables


@pytest.fixture
def built(library, home, monkeypatch):
    warehouse, variables = library
    isolate(monkeypatch, variables)
    return warehouse
