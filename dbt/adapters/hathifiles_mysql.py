"""The profile type `hathifiles_mysql`: dbt-mysql's `mysql`, with our connections."""

from dbt.adapters import mysql

from ingest.engines.mysql_dbt import plugin

Plugin = plugin("hathifiles_mysql", mysql.Plugin)
