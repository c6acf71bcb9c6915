"""From a note and its templates to what each of its cards shows."""
