"""What a lecture's process does besides, in a run under other seeds."""
