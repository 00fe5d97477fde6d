PYTHON ?= python3
BIN := .venv/bin
PYTEST_OPTIONS ?= -q -n auto --dist loadfile

# Runs a recipe's commands on a throwaway database, whatever the environment names.
THROWAWAY := set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; unset PUSHGATEWAY DBT_PROFILES_DIR; \
	export DBT_TARGET=duckdb HATHIFILES_DUCKDB=$$scratch/hathifiles.duckdb XDG_CACHE_HOME=$$scratch

.PHONY: demo docs test test-mysql lint

demo: .venv/installed
	@$(THROWAWAY); $(BIN)/hathifiles update sample; echo; $(BIN)/hathifiles sql \
	"select htid, rights_code, value as isbn, title from hf join hf_isbn using (htid) where value like '978%' order by 1"

docs: .venv/installed
	@$(THROWAWAY); $(BIN)/hathifiles update sample; $(BIN)/dbt docs generate --static
	@echo "Open target/static_index.html in a browser."

test: .venv/installed
	$(BIN)/pytest $(PYTEST_OPTIONS)

test-mysql: .venv-mysql/installed
	.venv-mysql/bin/pytest $(PYTEST_OPTIONS) --target mariadb
	.venv-mysql/bin/pytest $(PYTEST_OPTIONS) --target mysql -m adapter
	.venv-mysql/bin/pytest $(PYTEST_OPTIONS) --target duckdb -m adapter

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
