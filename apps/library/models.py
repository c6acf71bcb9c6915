from .replacing.models import ReplacedText, Replacement
from .sharing.models import CopiedItem, Copy, Membership, Share, Team

__all__ = ["CopiedItem", "Copy", "Membership", "ReplacedText", "Replacement", "Share", "Team"]
