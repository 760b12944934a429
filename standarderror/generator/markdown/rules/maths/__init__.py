"""Formulas in Markdown: where they start and end, in a line, as a block and in a table."""
