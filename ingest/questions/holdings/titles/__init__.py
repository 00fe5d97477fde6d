"""Match rows that have no identifier, by title, author and year."""
