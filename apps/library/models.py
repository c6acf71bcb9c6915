from .replacing.models import ReplacedText, Replacement

__all__ = ["ReplacedText", "Replacement"]
