"""The parts of an output that are not compared: the run's own clock, and what a mask covers."""
