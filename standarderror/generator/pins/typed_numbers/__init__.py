"""Numbers that the author typed into the prose, and the results that they quote."""
