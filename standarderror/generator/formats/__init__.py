"""One folder for each format that a finished tree is written in."""
