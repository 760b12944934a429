"""`serve`: the driver run again on each save, into memory."""
