"""The verbs that write files for the author. None of them overwrites one."""
