"""Reads a picture inside a lecture's process."""
