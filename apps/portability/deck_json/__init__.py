"""One deck with its progress, as JSON. The format is described in docs/formats.md."""
