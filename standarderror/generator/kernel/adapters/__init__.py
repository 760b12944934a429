"""Patches to other packages, and uses of their private names. See tests/test_adapters.py."""
