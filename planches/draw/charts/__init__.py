"""Authors' own Altair charts: their look, their words, their layouts and their baking."""
