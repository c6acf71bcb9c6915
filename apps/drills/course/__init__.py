"""The course's sittings. What it has for a day is in `tracks/course.py`."""
