"""Fills a lecture's tree with results, numbers, references and citations."""
