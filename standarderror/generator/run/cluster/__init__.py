"""Running jobs on Dask distributed. Imported only under `--scheduler`."""
