"""Running a lecture, seen from outside its process: workers, dependencies and Dask."""
