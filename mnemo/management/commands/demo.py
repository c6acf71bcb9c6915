from datetime import timedelta
from itertools import count
from secrets import token_urlsafe
from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from apps.accounts.commands import DatabaseCommand
from apps.accounts.models import Learner
from mnemo.demo.classroom import make_class
from mnemo.demo.history import DAYS, simulate_study
from mnemo.demo.material import give_material, give_new_things


class Command(DatabaseCommand):
    help = "Create a demo learner with decks, an exam, languages, a poem and simulated history."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--class",
            dest="as_teacher",
            action="store_true",
            help="create a teacher with a class of simulated pupils instead",
        )

    def handle(self, *args: Any, as_teacher: bool, **options: Any) -> None:
        now, password = timezone.now(), token_urlsafe(9)
        joined = now - timedelta(days=DAYS)
        learner = Learner.objects.create_user(_free_address(), password, joined_at=joined)
        lines = [f"Email: {learner.email}", f"Password: {password}"]
        if as_teacher:
            lines.append(f"Class: {make_class(teacher=learner, now=now).get_absolute_url()}")
        else:
            simulate_study(material=give_material(learner=learner, now=joined), now=now)
            give_new_things(learner=learner, now=now)
        self.stdout.write("\n".join(lines))


def _free_address() -> str:
    """An earlier demo learner may have been put to real use, so it is left alone."""
    addresses = (f"demo{number if number > 1 else ''}@example.com" for number in count(1))
    return next(each for each in addresses if not Learner.objects.filter(email=each).exists())
