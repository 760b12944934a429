"""Showing values as a notebook would: `display()`, the last expression, figures, IPython."""
