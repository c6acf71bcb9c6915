class RenderError(Exception):
    """A card cannot be shown as its author meant. The message tells the learner why."""
