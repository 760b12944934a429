"""A lecture as a download, made from the `Writer` that has just written its page."""
