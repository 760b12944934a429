"""The code that runs inside a lecture's own process."""
