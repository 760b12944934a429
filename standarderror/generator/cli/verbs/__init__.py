"""`build`, `check` and `pin`. Each returns a `Summary` and prints nothing."""
