"""Comparing a run with its pins: what changed, and what `pin` would accept."""
