"""HTML that is not just tables, pinned by what a reader can see or follow in it."""
