"""The Python in a lecture: blocks, their options, expressions, and the order that they run in."""
