"""`import`: other tools' notebooks to lectures."""
