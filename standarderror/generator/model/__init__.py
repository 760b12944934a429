"""Plain frozen data that every stage shares. It imports nothing else."""
