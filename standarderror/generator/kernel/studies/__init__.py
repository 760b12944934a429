"""Reusing the results of `@study` calls."""
