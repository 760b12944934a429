"""TeX in, MathML out. `typesetter` is the way in, and lists the stages."""
