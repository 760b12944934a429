"""A matplotlib figure, pinned by what it plots."""
