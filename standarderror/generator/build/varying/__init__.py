"""`vary`: running lectures under other seeds, and summing up the runs."""
