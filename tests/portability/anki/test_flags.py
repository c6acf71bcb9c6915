import pytest
from django.core.management import call_command

from apps.memory.models import Card
from tests.factories import make_deck


def flag(anki, flags):
    for card, value in zip(anki.cards(), flags, strict=True):
        anki.col.db.execute("UPDATE cards SET flags = ? WHERE id = ?", value, card.id)


def flags_here():
    return list(Card.objects.order_by("item__front").values_list("flag", flat=True))


@pytest.fixture
def three_notes(anki):
    for front in "abc":
        anki.add(front, "back")


@pytest.mark.parametrize("legacy", [True, False])
def test_the_colour_of_a_flag_comes_in(anki, three_notes, run_import, legacy):
    flag(anki, [0, 7, 0b1010])
    run_import(anki.export(legacy=legacy))
    assert flags_here() == [0, 7, 2]


def test_a_later_package_flags_only_cards_that_have_no_flag(anki, three_notes, run_import):
    run_import(anki.export())
    Card.objects.exclude(item__front="a").update(flag=5)
    flag(anki, [1, 1, 0])
    run_import(anki.export())
    assert flags_here() == [1, 5, 5]


def test_flags_go_out(learner, anki, tmp_path):
    make_deck(learner)
    Card.objects.filter(item__front="Katze").update(flag=6)
    path = tmp_path / "out.apkg"
    call_command("export", "--format=apkg", f"--output={path}", user=learner.email)
    anki.take(path)
    assert [card.user_flag() for card in anki.cards()] == [0, 6, 0]
