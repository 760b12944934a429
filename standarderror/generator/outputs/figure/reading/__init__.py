"""Turns a matplotlib figure into an SVG and the plain data that it plots."""
