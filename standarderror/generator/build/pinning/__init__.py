"""What `pin` adds to the driver: second runs, renamed lectures, and writing the pin files."""
