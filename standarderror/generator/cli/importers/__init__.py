"""`import`: other tools' notebooks and books to lectures."""
