"""The findings of `vary`: their file, whether they still hold, and what a reader is told."""
