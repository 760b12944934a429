"""The processes: a fork server, and for each lecture a parent and the lecture itself."""
