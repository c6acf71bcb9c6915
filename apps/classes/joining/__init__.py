"""How pupils come into a class: by its code, or from a roster."""
