"""Seeding a lecture's randomness (the `seed` setting), and shifting its seeds (`vary`).

A lecture's process and every Python that it starts load this, so it imports the standard library
only. Nothing is patched in a run that has no seed.
"""
