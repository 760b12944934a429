"""A course on disk: its lectures, its settings and the files to ignore."""
