PYTHON ?= python3
BIN := .venv/bin
PYTEST_OPTIONS ?= -q -n auto --dist loadfile

# Runs a recipe's commands on a throwaway database, whatever the environment names.
THROWAWAY := set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; unset PUSHGATEWAY DBT_PROFILES_DIR; \
	export DBT_TARGET=duckdb HATHIFILES_DUCKDB=$$scratch/hathifiles.duckdb XDG_CACHE_HOME=$$scratch

.PHONY: demo demo-collections docs test test-slow test-mysql test-airflow lint

demo: .venv/installed
	@$(THROWAWAY); $(BIN)/hathifiles update sample; echo; $(BIN)/hathifiles sql \
	"select htid, rights_code, value as isbn, title from hf join hf_isbn using (htid) where value like '978%' order by 1"

demo-collections: .venv/installed
	@$(THROWAWAY); export CATALOG_SOURCE=sample/catalogs/catalog.yaml; $(BIN)/hathifiles harvest upland; \
	$(BIN)/hathifiles transform upland --output target/demo; echo; $(BIN)/hathifiles sql \
	"select id, calendar, first_year, last_year from dlme_years order by 1, 2"

docs: .venv/installed
	@$(THROWAWAY); $(BIN)/hathifiles update sample; $(BIN)/dbt --quiet build --selector collections; \
	$(BIN)/dbt docs generate --static --select 'fqn:*' 'source:*'
	@echo "Open target/static_index.html in a browser."

test: .venv/installed
	$(BIN)/pytest $(PYTEST_OPTIONS) -m "not slow"

test-slow: .venv/installed
	$(BIN)/pytest $(PYTEST_OPTIONS) -m slow

test-mysql: .venv-mysql/installed
	.venv-mysql/bin/pytest $(PYTEST_OPTIONS) --target mariadb
	.venv-mysql/bin/pytest $(PYTEST_OPTIONS) --target mysql -m adapter
	.venv-mysql/bin/pytest $(PYTEST_OPTIONS) --target duckdb -m adapter

test-airflow: .venv/installed .venv-airflow/installed
	$(BIN)/pytest -q tests/collections/test_airflow.py --airflow $(CURDIR)/.venv-airflow/bin/airflow

lint: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints/default.txt --editable ".[lint]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@$(THROWAWAY); $(BIN)/sqlfluff lint models tests

.venv/installed: pyproject.toml constraints/default.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --constraint constraints/default.txt --editable ".[test]"
	@touch $@

# dbt-mysql needs an older dbt, so it has an environment of its own.
.venv-mysql/installed: pyproject.toml constraints/mysql.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --constraint constraints/mysql.txt --editable ".[mysql,test]"
	@touch $@

.venv-airflow/installed: constraints/airflow.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --constraint constraints/airflow.txt apache-airflow
	@touch $@
