"""markdown-it's flat stream of tokens to a tree of nodes."""
