"""A table, pinned by its cells."""
