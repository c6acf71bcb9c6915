"""Small files in the publishers' formats. The sentences are model-written."""

import bz2
import json
import sqlite3
import struct
import zipfile
from contextlib import closing

from django.utils import timezone

from apps.lexicon.operations import add_files
from apps.lexicon.queries import look_up, pack_of
from apps.lexicon.records import Languages

PAIRS = [
    ("The dog eats bread.", "El perro come pan."),
    ("Tom has a dog.", "Tom tiene un perro."),
    ("The dogs sleep in the house.", "Los perros duermen en la casa."),
    ("The house is big.", "La casa es grande."),
    ("The house is large.", "La casa es grande."),
    ("The house is big.", "Es grande la casa."),
    ("I see Tom.", "Veo a Tom."),
    ("Tom came home.", "Tom vino a casa."),
    ("The wine is red and very old.", "El vino es tinto y muy añejo."),
]
ARTICLES = {"perro": "{adj} awful\n{m} dog", "casa": "{f} house", "vino": "wine", "dar": "to give"}


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def pairs(folder, rows=PAIRS):
    return write(folder / "spa.txt", "".join("\t".join(row) + "\n" for row in rows))


def stardict_parts(articles=ARTICLES, types="m", forms=(), name="Small"):
    index = data = b""
    for word, article in articles.items():
        body = article if isinstance(article, bytes) else article.encode()
        index += word.encode() + b"\0" + struct.pack(">II", len(data), len(body))
        data += body
    about = f"StarDict's dict ifo file\nbookname={name}\nsametypesequence={types}\n"
    synonyms = b"".join(
        form.encode() + b"\0" + struct.pack(">I", list(articles).index(word))
        for form, word in forms
    )
    return {"d.ifo": about.encode(), "d.idx": index, "d.dict": data, "d.syn": synonyms}


def stardict(folder, *arguments, **options):
    return zipped(folder / "stardict.zip", stardict_parts(*arguments, **options))


def yomitan(folder, rows, **index):
    members = {"index.json": {"title": "Small", "format": 3} | index, "term_bank_1.json": rows}
    return zipped(folder / "yomitan.zip", {name: json.dumps(v) for name, v in members.items()})


def wikdict(folder):
    path = folder / "es-en.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.executescript("""
            CREATE TABLE translation (lexentry, sense_num, sense, written_rep, trans_list, score);
            CREATE TABLE simple_translation (written_rep, trans_list, max_score, rel_importance);
            INSERT INTO translation VALUES
                ('spa/banco__sustantivo__1', '02', '', 'banco', 'bench | seat', 2),
                ('spa/banco__sustantivo__1', '01', '', 'banco', 'bank', 100);
            INSERT INTO simple_translation VALUES
                ('banco', 'bank | bench', 100, 1), ('perro', 'dog', 100, 1), (NULL, 'x', 0, 0);
        """)
    return path


def tatoeba(folder):
    tables = {
        "spa-eng_links": "1\t11\n1\t12\n2\t13\n",
        "spa_sentences_detailed": "1\tspa\tLa casa es grande.\tana\t\\N\t\\N\n"
        "2\tspa\tEl perro come.\t\\N\t\\N\t\\N\n3\tspa\tNadie lo traduce.\tana\t\\N\t\\N\n",
        "eng_sentences": "11\teng\tThe house is big.\n12\teng\tThe house is large.\n"
        "13\teng\tThe dog eats.\n14\teng\tThis one is French's.\n",
    }
    for name, text in tables.items():
        (folder / f"{name}.tsv.bz2").write_bytes(bz2.compress(text.encode()))
    return sorted(folder.glob("*.bz2"))


def add(*files, language="es", into="en", **options):
    languages = Languages(language, into)
    return add_files(languages=languages, files=files, now=timezone.now(), **options)


def word(text, language="es", into="en"):
    return look_up(pack_of(language, into), text)[0]


def meanings(*arguments):
    return [sense.text for sense in word(*arguments).senses]


def sentences(language="es", into="en"):
    return dict(pack_of(language, into).sentences.values_list("text", "translations"))
