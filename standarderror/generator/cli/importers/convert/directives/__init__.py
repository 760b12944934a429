"""MyST's directives, one family a file."""
