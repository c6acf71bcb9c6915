"""Merging duplicate items, with their histories."""
