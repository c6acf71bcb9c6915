"""TeX formulas become MathML, which browsers draw without a script."""
