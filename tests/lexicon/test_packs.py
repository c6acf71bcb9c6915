import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.lexicon.limits import PackError
from apps.lexicon.models import Pack, PackSettings, Sentence, Word
from apps.lexicon.queries import choose_sentence, examples_of, look_up, pack_of, sentences_numbered
from tests.lexicon import files
from tests.lexicon.files import add, meanings, sentences, word


@pytest.fixture
def pack(db, tmp_path):
    add(files.pairs(tmp_path), files.stardict(tmp_path))
    return pack_of("es", "en")


def contents():
    pack = pack_of("es", "en")
    words = pack.words.order_by("lemma")
    return sentences(), [(w.lemma, w.rank, [s.text for s in w.senses], w.examples) for w in words]


def printed(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_lemmas_are_ranked_by_use_and_names_are_left_out(pack):
    first = pack.words.filter(rank__lte=4).order_by("rank").values_list("lemma", "count")
    assert list(first) == [("el", 6), ("casa", 4), ("perro", 3), ("ser", 3)]
    assert look_up(pack, "Tom") == []
    tokens = pack.sentences.get(text="Veo a Tom.").tokens
    assert [(t.start, t.text, t.lemma) for t in tokens] == [
        *((0, "Veo", "ver"), (4, "a", "a"), (6, "Tom", None))
    ]


def test_senses_are_ranked_by_the_translations(pack):
    assert meanings("perro") == ["dog", "awful"]


@pytest.mark.parametrize(
    ("form", "lemma"),
    [("PERROS", "perro"), (" ¿casas? ", "casa"), ("dámelo", "dar"), ("durmió", "dormir")],
)
def test_any_form_finds_its_word(pack, form, lemma):
    assert word(form).lemma == lemma


def test_nonsense_finds_nothing(pack):
    assert [look_up(pack, text) for text in ("", "\0", "?", "xqz", "a" * 5000)] == [[]] * 5


def test_a_word_that_only_looks_alike_is_a_late_example(pack):
    examples = [each.text for each in examples_of(pack, word("vino"), 5)]
    assert examples == ["El vino es tinto y muy añejo.", "Tom vino a casa."]
    assert (word("vino").count, word("vino").meaning) == (2, "wine")


def test_the_meaning_to_teach_is_what_the_sentences_use(pack):
    meanings = [word(each).meaning for each in ("perro", "dar", "pan")]
    assert meanings == ["dog", "to give", ""]


def test_a_usual_translation_that_the_dictionary_lacks_comes_first(db, tmp_path):
    things = [f"{each} {number}" for each in ("A", "B") for number in range(6)]
    rows = [(f"They will like {each}.", f"Les va a gustar {each}.") for each in things]
    rows += [(f"They will see {each}.", f"Van a ver {each}.") for each in things]
    add(files.pairs(tmp_path, rows), files.stardict(tmp_path, {"gustar": "to taste"}))
    assert [word(each).meaning for each in ("gustar", "ver")] == ["like", "see"]
    assert word("ver").senses == []


def test_a_sentence_knows_the_others_with_its_translation(pack):
    variants = sentences_numbered(pack, pack.sentences.get(text="La casa es grande.").variants)
    assert [each.text for each in variants] == ["Es grande la casa."]


def test_the_sentence_chosen_is_unseen_and_has_fewest_unknown_words(
    pack, django_assert_num_queries
):
    dog, seen = word("perro"), {}
    choices = []
    for _ in range(4):
        with django_assert_num_queries(2):
            known = {"tener", "uno", "el", "pan"}
            choice = choose_sentence(pack, dog, known=known, last_seen=lambda texts: seen)
        seen[choice.sentence.text] = len(choices) + 1
        choices.append((choice.sentence.text, len(choice.unknown), choice.is_seen))
    assert choices == [
        ("Tom tiene un perro.", 0, False),
        ("El perro come pan.", 1, False),
        ("Los perros duermen en la casa.", 3, False),
        ("Tom tiene un perro.", 0, True),
    ]
    assert choose_sentence(pack, word("dar"), known=(), last_seen=lambda texts: {}) is None


@pytest.mark.parametrize("order", [1, -1])
def test_files_give_the_same_pack_together_in_turn_or_twice(pack, tmp_path, order):
    together = contents()
    Pack.objects.all().delete()
    for path in [files.pairs(tmp_path), files.stardict(tmp_path)][::order] * 2:
        add(path)
    assert contents() == together
    assert (Pack.objects.count(), Sentence.objects.count()) == (1, 8)


def test_the_old_pack_serves_until_the_new_is_whole_and_outlasts_a_failure(pack, tmp_path):
    before, words = contents(), Word.objects.count()

    def fail_while_saving(step, done):
        assert contents() == before
        if step == "Saving":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        add(files.wikdict(tmp_path), progress=fail_while_saving)
    assert (contents(), Word.objects.count(), Pack.objects.count()) == (before, words, 1)


def test_of_two_builders_the_later_wins_and_the_other_is_told(pack, tmp_path):
    others = [files.wikdict(tmp_path)]

    def overtake(step, done):
        if step == "Saving" and others:
            add(others.pop())

    with pytest.raises(PackError, match="changed meanwhile"):
        add(*files.tatoeba(tmp_path), progress=overtake)
    assert (meanings("banco")[0], "El perro come." in sentences()) == ("bank", False)


def test_packs_keep_to_the_space_allowed(pack, tmp_path):
    PackSettings.objects.create(max_megabytes=1)
    Pack.objects.update(size=1024 * 1024 - 500)
    with pytest.raises(PackError, match=r"needs more than the 500.bytes"):
        add(files.pairs(tmp_path), language="en", into="es")
    add(files.wikdict(tmp_path))
    assert [str(each) for each in Pack.objects.all()] == ["Spanish with English"]


def test_the_commands_print_what_the_manual_says(transactional_db, tmp_path):
    with pytest.raises(CommandError, match="no pack of Spanish with English"):
        printed("lookup", "perro", "--language", "es")
    added = printed("addpack", files.pairs(tmp_path), "--language", "Spanish", "--json")
    assert added == [{"headwords": 0, "sentences": 8, "skipped": 0}]
    found, missing = printed("lookup", "comió", "xqz", "--language", "es-MX")
    example = {"text": "El perro come pan.", "translations": ["The dog eats bread."], "author": ""}
    assert found == {
        **{"word": "comió", "lemma": "comer", "rank": 9, "meanings": [], "examples": [example]},
        **{"also": [], "credits": ["Tatoeba (CC BY 2.0 FR)"]},
    }
    assert (missing["lemma"], missing["rank"], missing["meanings"]) == (None, None, [])


@pytest.mark.parametrize(
    ("language", "line", "words"),
    [
        ("es", "¿Comieron, niños?", "Comieron:comer niños:niño"),
        ("fr", "L’eau qu'il boit", "L:le eau:eau qu:que il:il boit:boire"),
        ("tr", "Irmaklar", "Irmaklar:ırmak"),
        ("ja", "本を読みました。", "本:本 を:を 読み:読む まし:ます た:た"),
        ("zh", "我们喜欢音乐。", "我们:我们 喜欢:喜欢 音乐:音乐"),
        ("eu", "Kaixo mundua", "Kaixo:kaixo mundua:mundua"),
    ],
)
def test_words_gives_a_line_for_each_line(tmp_path, language, line, words):
    path = files.write(tmp_path / "text.txt", f"{line}\r\n\r\n…\r\n")
    first, *rest = printed("words", path, "--language", language)
    assert (" ".join(f"{w['text']}:{w['lemma']}" for w in first), rest) == (words, [[], []])


def test_a_word_is_first_shown_as_the_dictionary_has_it(db, tmp_path):
    rows = [("Big dogs.", "Perros grandes."), ("Big, big dog.", "Grande, grande perro.")]
    add(files.pairs(tmp_path, rows), files.stardict(tmp_path))
    choice = choose_sentence(pack_of("es", "en"), word("perro"), known=(), last_seen=lambda _: {})
    assert choice.sentence.text == "Grande, grande perro."
