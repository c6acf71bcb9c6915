"""Following tidbits from one text to another. Nothing here uses the database or a file reader."""
