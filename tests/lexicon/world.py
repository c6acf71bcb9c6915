from django.utils import timezone

from apps.lexicon.models import Pack, PackSettings


def populate(learner):
    """No learner owns these."""
    PackSettings.current().save()
    pack, is_new = Pack.objects.get_or_create(
        language="it", into="en", status="ready", defaults={"created_at": timezone.now()}
    )
    if is_new:
        pack.sources.create(number=0, title="Small")
        senses = [["dog", "noun", "", 0, 0]]
        counts = {"rank": 1, "count": 1, "meaning": "dog"}
        pack.words.create(lemma="cane", key="cane", stored_senses=senses, examples=[1], **counts)
        pack.forms.create(key="cagnone", lemma="cane")
        split = {"lemmas": "cane", "places": "0 4"}
        pack.sentences.create(
            number=1, text="Cane!", translations=["Dog!"], variants=[], source=0, **split
        )
