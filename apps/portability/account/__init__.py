"""A whole account as one file, and back. docs/formats.md describes the format."""
