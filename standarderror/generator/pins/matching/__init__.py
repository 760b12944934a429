"""Which pin belongs to which result."""
