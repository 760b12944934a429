"""Expanded TeX to MathML: math-core does the layout, and these modules supply what it lacks."""
