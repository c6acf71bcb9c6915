"""Dictionaries and sentence lists, as their makers publish them."""
