"""A page's Markdown and cells, rewritten in the syntax of a lecture."""
