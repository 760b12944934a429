"""A folder for the PYTHONPATH of the processes that a lecture starts."""
