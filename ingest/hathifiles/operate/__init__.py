"""What an operator does with the tables: build, check, reset and take over."""
