"""Asking the learner about what was changed both here and in Anki."""
