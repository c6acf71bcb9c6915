"""What teachers set, how it reaches pupils, and what of their answers comes back."""
