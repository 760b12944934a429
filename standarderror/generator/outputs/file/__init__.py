"""A file that the code writes and the page links to."""
