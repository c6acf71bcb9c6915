"""What importing and exporting share, so that a note can be edited in both programs."""
