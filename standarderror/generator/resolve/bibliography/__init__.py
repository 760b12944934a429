"""Works from a BibTeX or biblatex file, in author-year style."""

from standarderror.generator.resolve.bibliography.works import Bibliography

__all__ = ["Bibliography"]
