"""Marks a translation with no model. The rules are in docs/test-me.md."""
