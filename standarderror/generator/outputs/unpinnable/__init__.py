"""Outputs that no pin can hold: timings, and what needs a running notebook."""
