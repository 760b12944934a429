"""A finished tree to files, one folder a format. A format only reads the tree."""
