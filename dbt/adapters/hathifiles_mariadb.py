"""The profile type `hathifiles_mariadb`: dbt-mysql's `mariadb`, with our connections."""

from dbt.adapters import mariadb

from ingest.engines.mysql_dbt import plugin

Plugin = plugin("hathifiles_mariadb", mariadb.Plugin)
