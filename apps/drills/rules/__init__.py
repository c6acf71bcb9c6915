"""Marks a translation with no model. The rules are in docs/languages.md."""
