"""The files that a lecture's page offers: Markdown, notebooks and a bundle."""
