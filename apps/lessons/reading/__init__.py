"""What a lesson makes of a text. Nothing here imports Django."""
