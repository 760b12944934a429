"""Corrections: made from accepted changes, kept in the pin file, and found again in the lecture."""
