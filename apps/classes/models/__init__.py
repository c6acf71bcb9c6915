from .assignments import Assignment, MarkedAnswer, Work
from .copies import CopiedItem, Copy
from .teams import JoinCode, Membership, PasswordReset, Share, Team, new_token

__all__ = [
    "Assignment",
    "CopiedItem",
    "Copy",
    "JoinCode",
    "MarkedAnswer",
    "Membership",
    "PasswordReset",
    "Share",
    "Team",
    "Work",
    "new_token",
]
