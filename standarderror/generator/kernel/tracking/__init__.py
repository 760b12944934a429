"""Finding out what a run depends on."""
