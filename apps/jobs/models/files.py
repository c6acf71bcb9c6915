from uuid import uuid4

from django.db import models

from apps.accounts.models import Learner

MAX_FILE_NAME_LENGTH = 255
# On its way to PostgreSQL a value is copied several times, as hex.
PIECE_BYTES = 512 * 1024


class StoredFile(models.Model):
    """An upload, an export or large media. It is in the database: hosted disks are wiped."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="stored_files")
    name = models.CharField(max_length=MAX_FILE_NAME_LENGTH)
    content_type = models.CharField(max_length=100)
    size = models.PositiveBigIntegerField(null=True, help_text="Empty until it is all there.")
    expires_at = models.DateTimeField(null=True, db_index=True, help_text="Empty if it is kept.")

    def __str__(self) -> str:
        return self.name


class Piece(models.Model):
    """Every piece but a file's last has `PIECE_BYTES`."""

    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="pieces", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="piece_once")]

    def __str__(self) -> str:
        return f"Piece {self.number} of {self.file}"
