"""A lecture as the HTML of its page. `writer.py` is the way in."""
