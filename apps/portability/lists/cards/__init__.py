"""Cards that are written among notes, where a list has one to a row."""
