"""A lecture as a Jupyter notebook."""
