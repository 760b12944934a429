"""`Course` and approved results to the files of the site."""
