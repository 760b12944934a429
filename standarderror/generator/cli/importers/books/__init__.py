"""Reads a project's own files to learn its pages, their order and its settings."""
