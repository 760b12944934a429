"""The markdown-it rules for the syntax that lectures add to CommonMark."""
