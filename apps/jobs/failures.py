"""Why a job failed, in the learner's words."""

from datetime import datetime

from apps.accounts.storage.faults import last_refusal, note_storage_fault

from .models import Job

Cause = Job.Cause

INTERRUPTED = "This stopped before it finished, because Mnemo's server was restarted or failed."
STUCK = "This made no progress for too long, so Mnemo stopped it."
UNEXPECTED = "Something went wrong on Mnemo's side."
OUT_OF_ROOM = "This stopped because the server ran out of room to save."
ONCE_THERE_IS_ROOM = "Tell whoever runs this Mnemo, and retry once there is room."
CANCELLED = "This was cancelled."

# For the operator.
WORKER_DIED = "Its process went silent: it was killed, perhaps for want of memory, or restarted."


class JobError(Exception):
    """A failure that the task foresaw. Its text is for the learner."""

    def __init__(self, reason: str, *, can_retry: bool = False) -> None:
        super().__init__(reason)
        self.can_retry = can_retry


def reason_for(error: BaseException) -> tuple[Job.Cause, str]:
    if fault := note_storage_fault(error):
        return Cause.NO_ROOM, f"{fault.value} {ONCE_THERE_IS_ROOM}"
    if isinstance(error, Exception):
        return Cause.UNEXPECTED, UNEXPECTED
    return Cause.INTERRUPTED, INTERRUPTED


def lacked_room(*, since: datetime, now: datetime) -> bool:
    refused_at = last_refusal()
    return refused_at is not None and since <= refused_at <= now


def reason_for_silence(*, since: datetime, now: datetime) -> tuple[Job.Cause, str]:
    """A job that met a full disk could not write down that it had failed, or why."""
    if lacked_room(since=since, now=now):
        return Cause.NO_ROOM, f"{OUT_OF_ROOM} {ONCE_THERE_IS_ROOM}"
    return Cause.INTERRUPTED, INTERRUPTED
