"""A lecture as plain Markdown with its results filled in, for posting elsewhere."""
