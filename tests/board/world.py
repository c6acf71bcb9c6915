from apps.board.models import Reminder


def populate(learner):
    reminder = Reminder.objects.create(owner=learner, hour=7, site="https://mnemo.example")
    reminder.devices.create(endpoint="https://push.example/1", public_key="B" * 87, secret="s" * 22)
