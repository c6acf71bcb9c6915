from .cards import Card
from .events import ReviewEvent
from .fits import Fit
from .merged import MergedCard
from .policies import Policy, SchedulerDefaults
from .tallies import DayTotal, Tally

__all__ = [
    "Card",
    "DayTotal",
    "Fit",
    "MergedCard",
    "Policy",
    "ReviewEvent",
    "SchedulerDefaults",
    "Tally",
]
