"""Starting the process of one lecture, and reading what it sends back."""
