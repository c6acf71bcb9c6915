import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.lexicon.building.staging import Added
from apps.lexicon.limits import PackError
from apps.lexicon.models import Pack
from apps.lexicon.queries import pack_of
from apps.lexicon.reading import unpacking
from tests.lexicon import files
from tests.lexicon.files import PAIRS, add, meanings, sentences, word, write, zipped

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

SOME = PAIRS[:3]
READ = {spanish: [english] for english, spanish in SOME}


def table(rows=SOME, separator="\t", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


@pytest.mark.parametrize(
    "data",
    [
        table().encode(),
        table(end="\r\n").encode("utf-8-sig"),
        table().encode("utf-16"),
        table(separator=";").encode(),
        table([[f'"{cell}"' for cell in row] for row in SOME], ",").encode(),
        table([row[::-1] for row in SOME]).encode(),
        ("My sentences\n\nEnglish\tSpanish\n" + table(end="\t\t\n\n")).encode(),
        table([("1", spanish, "2", english) for english, spanish in SOME]).encode(),
        gzip.compress(table().encode()),
    ],
    ids=lambda data: len(data),
)
def test_sentences_are_read_however_they_were_saved(tmp_path, data):
    (tmp_path / "saved.txt").write_bytes(data)
    add(tmp_path / "saved.txt")
    assert sentences() == READ


def test_english_can_be_the_language_that_is_learnt(tmp_path):
    credit = "CC-BY 2.0 (France) Attribution: tatoeba.org #1 (ann) & #2 (ana)"
    path = files.pairs(tmp_path, [(*SOME[0], credit)])
    add(path)
    add(path, language="en", into="es")
    assert sentences("en", "es") == {"The dog eats bread.": ["El perro come pan."]}
    authors = [pack.sentences.get().author for pack in (pack_of("es", "en"), pack_of("en", "es"))]
    assert authors == ["ana", "ann"]
    assert str(pack_of("es", "en").sources.get()) == "Tatoeba (CC BY 2.0 FR)"


def test_tatoebas_links_pair_its_sentences(tmp_path):
    assert add(*files.tatoeba(tmp_path)) == Added(headwords=0, sentences=2, skipped=1)
    assert sentences() == {
        "La casa es grande.": ["The house is big.", "The house is large."],
        "El perro come.": ["The dog eats."],
    }


@pytest.mark.parametrize(
    ("left_out", "message"), [(0, "need the sentences of both"), (1, "need its file of links")]
)
def test_tatoebas_files_say_which_is_missing(tmp_path, left_out, message):
    paths = files.tatoeba(tmp_path)
    del paths[left_out]
    with pytest.raises(PackError, match=message):
        add(*paths)


@pytest.mark.parametrize(
    ("types", "article"),
    [
        ("m", "/ˈbaŋ.ko/\n1. bank\n2. bench"),
        ("h", "<i>noun</i><br><ol><li>bank<dl><dd>An example</dd></dl></li><li>bench</li></ol>"),
        ("h", "<ol><li>Empresa<div>bank</div></li><li>Asiento<div>bench</div></li></ol>"),
        ("h", "<script>alert(1)</script>bank<br>bench"),
        ("x", "<k>banco</k>\nbank\nbench"),
        ("tm", b"banko\0bank\nbench"),
        ("", b"W\0\0\0\2\0\0mbank\nbench\0"),
    ],
)
def test_stardicts_kinds_of_article(tmp_path, types, article):
    add(files.stardict(tmp_path, {"banco": article}, types))
    assert meanings("bancos") == ["bank", "bench"]


def test_an_ifo_brings_the_files_beside_it(tmp_path):
    for name, data in files.stardict_parts(forms=[("perrazo", "perro")]).items():
        (tmp_path / name).write_bytes(data)
    assert add(tmp_path / "d.ifo").headwords == 4
    assert word("Perrazo").lemma == "perro"


def test_a_dictionarys_forms_serve_a_language_with_no_lemmatiser(tmp_path):
    articles = {"txakur": "dog", "etxeak": "plural of etxe", "etxe": "house\nA form of shelter"}
    dictionary = files.stardict(tmp_path, articles, forms=[("txakurra", "txakur")])
    add(dictionary, files.pairs(tmp_path, [("The dog is here.", "Txakurra hemen.")]), language="eu")
    assert (word("txakurra", "eu").count, word("txakurra", "eu").lemma) == (1, "txakur")
    assert meanings("etxeak", "eu") == ["house", "A form of shelter"]


def test_yomitans_glosses_readings_and_inflections(tmp_path):
    tag = {"tag": "span", "data": {"content": "tag"}, "content": "vi"}
    glosses = {"tag": "ol", "content": [{"tag": "li", "content": [tag, "to run"]}]}
    rows = [
        ["犬", "いぬ", "n", "", 1, ["spy"], 1, ""],
        ["犬", "いぬ", "n", "", 9, ["dog", "hound"], 1, ""],
        ["走る", "", None, "", 0, [{"type": "structured-content", "content": glosses}], 2, ""],
        ["ワンコ", "", "non-lemma", "", 0, [["犬", ["childish"]]], 0, ""],
        ["broken"],
    ]
    assert add(files.yomitan(tmp_path, rows), language="ja") == Added(2, 0, skipped=1)
    assert meanings("いぬ", "ja") == meanings("ワンコ", "ja") == ["dog, hound", "spy"]
    assert meanings("走りました", "ja") == ["to run"]


def test_kaikki_keeps_one_language_and_its_forms(tmp_path):
    forms = [{"form": "perrazos"}, {"form": "es-noun", "tags": ["inflection-template"]}]
    entries = [
        {"word": "perro", "lang_code": "es", "senses": [{"glosses": ["dog"]}], "forms": forms},
        {"word": "perrín", "lang_code": "es", "senses": [{"form_of": [{"word": "perro"}]}]},
        {"word": "chien", "lang_code": "fr", "senses": [{"glosses": ["dog"]}]},
    ]
    path = write(tmp_path / "k.jsonl", "\n".join([*map(json.dumps, entries), '{"word": ']))
    assert add(path) == Added(headwords=1, sentences=0, skipped=2)
    assert sorted(pack_of("es", "en").forms.values_list("key", flat=True)) == ["perrazos", "perrín"]


def test_wikdict_orders_senses_by_its_score(tmp_path):
    assert add(files.wikdict(tmp_path)) == Added(headwords=2, sentences=0, skipped=1)
    assert (meanings("banco"), meanings("perro")) == (["bank", "bench, seat"], ["dog"])
    assert word("banco").senses[0].part == "sustantivo"


def without(name):
    return {key: data for key, data in files.stardict_parts().items() if key != name}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda folder: write(folder / "a.txt", ""), "a.txt is empty"),
        (lambda folder: write(folder / "a.txt", "One\nTwo\nThree\n"), "neither a dictionary"),
        (lambda folder: write(folder / "a.zip", "PK\x03\x04cut"), "damaged, incomplete"),
        (lambda folder: write(folder / "a.bz2", "BZh91AY&SY" * 9), "damaged, incomplete"),
        (lambda folder: write(folder / "a.db", "SQLite format 3\0" * 9), "not one of WikDict"),
        (lambda folder: zipped(folder / "a.zip", without("d.idx")), "needs its .idx"),
        (lambda folder: zipped(folder / "a.zip", without("d.ifo")), "needs its .ifo"),
        (lambda folder: files.stardict(folder, name="D (de-en)"), "is for German with English"),
        (lambda folder: files.yomitan(folder, [], targetLanguage="fr"), "Spanish with French"),
        (
            lambda folder: files.pairs(folder, [("The dog is here.", "犬はここにいます。")] * 20),
            "look like Japanese, not Spanish",
        ),
    ],
)
def test_a_file_that_cannot_be_used_says_why_and_leaves_nothing(tmp_path, make, message):
    with pytest.raises(PackError, match=message):
        add(make(tmp_path))
    assert not Pack.objects.exists()


def test_an_archive_writes_only_inside_its_folder_and_its_limit(tmp_path, monkeypatch):
    archive = zipped(tmp_path / "a.zip", {"../../out.txt": "a" * 2_000_000})
    [file] = unpacking.Unpacker(tmp_path / "in", list).unpack(archive)
    assert file == tmp_path / "in" / "0" / "out.txt"
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_MEGABYTES", 1)
    with pytest.raises(PackError, match="unpack to over 1 MB"):
        add(archive)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(name=st.sampled_from(["d.ifo", "d.idx", "d.dict", "d.syn"]), data=st.data())
def test_a_damaged_dictionary_is_read_or_refused(tmp_path, name, data):
    parts = files.stardict_parts(types="h", forms=[("perrazo", "perro")])
    at = data.draw(st.integers(0, len(parts[name])))
    parts[name] = parts[name][:at] + data.draw(st.binary(max_size=6)) + parts[name][at + 3 :]
    with suppress(PackError):
        add(zipped(tmp_path / "a.zip", parts))
    assert set(Pack.objects.values_list("status", flat=True)) <= {"ready"}


@pytest.mark.parametrize(
    ("name", "language", "form", "lemma", "meaning"),
    [
        ("freedict-spa-eng-0.3.1.stardict.tar.xz", "es", "perros", "perro", "dog"),
        ("yomitan-wty-es-en-sample.assembled.zip", "es", "viví", "vivir", "to live; to be alive"),
        ("kaikki-el-en-extract.jsonl", "el", "ήρθα", "έρχομαι", "to come"),
        ("kaikki-de-en-extract.jsonl", "de", "Füchse", "Fuchs", "fox (animal)"),
    ],
)
def test_real_dictionaries(shared_data, name, language, form, lemma, meaning):
    add(shared_data / "language" / "dictionaries" / name, language=language)
    assert (word(form, language).lemma, meanings(form, language)[0]) == (lemma, meaning)
