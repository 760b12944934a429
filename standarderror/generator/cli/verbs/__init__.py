"""The verbs that run lectures. Each returns a `Summary` and prints nothing."""
