"""Words and sentences of any language. Nothing here imports Django."""
