"""A word at the learner's hour, by web push or e-mail, if something is waiting."""
