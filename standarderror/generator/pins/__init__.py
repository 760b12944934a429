"""A run set beside its pins: what changed, and what `pin` would accept."""
