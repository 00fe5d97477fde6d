"""Find titles and authors by their words."""
