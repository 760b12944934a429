"""Reads a chart inside a lecture's process."""
