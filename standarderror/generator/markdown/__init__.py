"""A lecture's text to a tree of nodes. Tokens stay in here, and no lecture code runs."""
