"""The site's own pages, printed by a browser and joined into a book."""
