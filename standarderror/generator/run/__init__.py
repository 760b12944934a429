"""`Lecture` to `Run`: worker processes, capture and the cache."""
