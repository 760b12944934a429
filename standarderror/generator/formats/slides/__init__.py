"""A lecture as a deck: `cutting` makes the slides, and `writer` gives them to the HTML format."""
