from .files import Piece, StoredFile
from .jobs import Job

__all__ = ["Job", "Piece", "StoredFile"]
