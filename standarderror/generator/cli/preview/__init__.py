"""`serve`: the pipeline run again on each save, into memory."""
