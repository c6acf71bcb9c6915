"""Study these: sessions on a deck, a search or a selection."""
