"""Answers to analysts' questions, read from the tables that dbt has built."""
