"""What teachers see of a class's work."""
