from django.apps.registry import Apps
from django.db import migrations

from apps.jobs.upgrading import add_job, take_from_queue


def give_decks_jobs(apps: Apps, schema_editor: object) -> None:
    take_from_queue(apps, "apps.memory.tasks.finish_emptying")  # The hourly purge takes it up.
    ids = take_from_queue(apps, "apps.memory.tasks.move_deck_cards")
    for deck in apps.get_model("content", "Deck").objects.filter(pk__in=ids, bin_entry=None):
        add_job(
            apps,
            task="apps.memory.jobs.Reschedule",
            owner_id=deck.owner_id,
            title=f"Rescheduling “{deck.name}”",
            arguments={"deck_id": deck.pk},
            subject=f"content.deck:{deck.pk}",
            is_large=True,
        )


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_faults_and_dismissal"), ("memory", "0007_flags_and_burials")]

    operations = [migrations.RunPython(give_decks_jobs, migrations.RunPython.noop)]
