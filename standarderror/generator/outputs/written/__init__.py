"""Markdown and LaTeX that code shows, pinned by their source."""
