"""Downloads that the worker builds, and that are then kept for a day."""
