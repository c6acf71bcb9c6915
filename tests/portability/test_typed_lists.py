"""Small lists as people type, paste and export them."""

import pytest

from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices, Role
from apps.portability.outcomes import Skipped, UnusableFileError

ANIMALS = [("Hund", "dog"), ("Katze", "cat")]


def read(text, **choices):
    return read_list(text.encode(), Choices(**choices))


def sides(text, **choices):
    return [(draft.front, draft.back) for draft in read(text, **choices).drafts]


@pytest.mark.parametrize(
    "text",
    [
        "Hund,dog\nKatze,cat",
        "Hund, dog\r\nKatze, cat\r\n",
        "Hund;dog\rKatze;cat",
        "Hund\tdog\nKatze\tcat",
        "Hund | dog\nKatze | cat",
        "Hund - dog\nKatze – cat",
        "Hund—dog\nKatze—cat",
        "Hund- dog\nKatze -cat",
        "Hund-dog\nKatze-cat",
        "Hund = dog\nKatze=cat",
        "Hund: dog\nKatze: cat",
        "Hund -> dog\nKatze → cat",
        "Hund - dog\nKatze = cat",
        "Hund     dog\nKatze    cat",
        "Hund\xa0-\xa0dog\nKatze - cat",
        "- Hund - dog\n- Katze - cat",
        "•\tHund – dog\n•\tKatze – cat",
        "1. Hund - dog\n2) Katze - cat",
        "1.\tHund - dog\n2.\tKatze - cat",
        "1. Hund, dog\n2. Katze, cat",
        "1. **Hund**: dog\n2. **Katze**: cat",
        "1 - Hund - dog\n2 - Katze - cat",
        "1.\tHund\tdog\n2.\tKatze\tcat",
        "1,Hund,dog\n2,Katze,cat",
        "w-01,Hund,dog\nw-02,Katze,cat",
        "noun,Hund,dog\nnoun,Katze,cat",
        "Hund,m,dog\nKatze,f,cat",
        "Hund,Hunde,dog\nKatze,Katzen,cat",
        ",Hund,,dog,\n,,,,\n,Katze,,cat,",
        "Hund,dog;Katze,cat;",
        "Hund\tdog;Katze\tcat",
        '"Hund,dog"\n"Katze,cat"',
        '"Hund", "dog"\n"Katze", "cat"',
        "#separator:tab;\nHund;dog\nKatze;cat",
        "Hund;1 200;dog\nKatze;3 400;cat",
        "Hund\t\tdog\nKatze\tcat",
        "a) Hund - dog\nb) Katze - cat",
        "Animals\n=======\nHund - dog\nKatze - cat",
        "Animals,Week 3\nWord,Meaning\nHund,dog\nKatze,cat",
        "# front,back\nHund,dog\nKatze,cat",
        "Q,A\nHund,dog\nKatze,cat",
        "Name,Description\nHund,dog\nKatze,cat",
        "Hund,dog,word,Lesson 1\nKatze,cat,word,Lesson 2",
        "sep=;\nHund;dog\nKatze;cat",
        "My animals\n\nHund - dog\nKatze - cat",
        "# Week 1: animals\nHund: dog\nKatze: cat",
        "```csv\nHund,dog\nKatze,cat\n```",
        "| German | English |\n|---|:--:|\n| Hund | dog |\n| Katze | cat |",
        "Animals,\nExported:,2026-03-02\nfront,back\nHund,dog\nKatze,cat",
        "Animals, week 1\n\nTerm,Definition\nHund,dog\nKatze,cat",
        "BACK ,Front \ndog,Hund\ncat,Katze",
        "Nr.;Übersetzung;Vokabel\n1;dog;Hund\n2;cat;Katze",
        "Pos,Foo,Bar\n1,Hund,dog\n2,Katze,cat",
        "#,Foo,Bar\n1,Hund,dog\n2,Katze,cat",
        "Thiguka,English\nHund,dog\nKatze,cat",
        "German word,English word\nHund,dog\nKatze,cat",
        "Side A,Side B\nHund,dog\nKatze,cat",
        "Column1,Column2\nHund,dog\nKatze,cat",
        "word,word type,example translation,meaning\nHund,n,It barks.,dog\nKatze,n,It purrs.,cat",
        "#separator:Pipe\n#html:true\nHund[sound:a.mp3]|<b>dog</b>\nKatze|<div>cat&nbsp;</div>",
        "Hund\t<b>dog</b>\nKatze\tcat",
    ],
)
def test_every_spelling_of_a_list_gives_the_same_items(text):
    assert (sides(text), read(text).skipped) == (ANIMALS, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,eins\n2,zwei", [("1", "eins"), ("2", "zwei")]),
        ("number,German\n1,eins\n2,zwei", [("1", "eins"), ("2", "zwei")]),
        ("1.\terste\n2.\tzweite", [("1.", "erste"), ("2.", "zweite")]),
        ("1,Hastings,1066\n2,Waterloo,1815", [("Hastings", "1066"), ("Waterloo", "1815")]),
        ("2+2,4\n3+3,6", [("2+2", "4"), ("3+3", "6")]),
        ("term1,answer1\nterm2,answer2", [("term1", "answer1"), ("term2", "answer2")]),
        ("#,hash\n@,at\n&,and", [("#", "hash"), ("@", "at"), ("&", "and")]),
        ("# of days,Tage\na,b", [("# of days", "Tage"), ("a", "b")]),
        ("he,er\nit,es", [("he", "er"), ("it", "es")]),
        ("hiragana,romaji\nあ,a\nい,i", [("あ", "a"), ("い", "i")]),
        ("会う,あう,见面\n犬,いぬ,小狗", [("会う", "见面"), ("犬", "小狗")]),
        ("Lehrer, - - teacher\na - b", [("Lehrer, -", "teacher"), ("a", "b")]),
        ("he|she | er|sie\na | b", [("he|she", "er|sie"), ("a", "b")]),
        ("a,b;c; d,e;f, g,h", [("a", "b"), ("c; d", "e"), ("f, g", "h")]),
        ("no,nein\nyes,ja", [("no", "nein"), ("yes", "ja")]),
        ("Wort,word\nSatz,sentence", [("Wort", "word"), ("Satz", "sentence")]),
        ("France,French\nSpain,Spanish", [("France", "French"), ("Spain", "Spanish")]),
        ("up,down\nfront,back", [("up", "down"), ("front", "back")]),
        ("a,b, c\nd,e, f, g\nh,i", [("a", "b, c"), ("d", "e, f, g"), ("h", "i")]),
        ("a,b; c;d,e;f,g", [("a", "b; c"), ("d", "e"), ("f", "g")]),
        ("a, b;c, d\ne, f;g, h", [("a, b", "c, d"), ("e, f", "g, h")]),
        ("a;b,c\nd;e,f", [("a", "b,c"), ("d", "e,f")]),
        ("a,b; c\nd,e; f", [("a", "b; c"), ("d", "e; f")]),
        ("a,b - c\nd,e - f", [("a", "b - c"), ("d", "e - f")]),
        ("Tag, -e - day\nE-Mail, -s - mail", [("Tag, -e", "day"), ("E-Mail, -s", "mail")]),
        ("a - b - c\nd - e\n-ing - f", [("a", "b - c"), ("d", "e"), ("-ing", "f")]),
        ("1. Mai - May Day\na - b\nc - d", [("1. Mai", "May Day"), ("a", "b"), ("c", "d")]),
        ("猫 cat\n犬 a dog", [("猫", "cat"), ("犬", "a dog")]),
        ("<br>,line break\n<b>,bold", [("<br>", "line break"), ("<b>", "bold")]),
        ('a,"b, c\nd, e"\nf,g', [("a", "b, c\nd, e"), ("f", "g")]),
        ('a,"b\nc,d\ne,f', [("a", '"b'), ("c", "d"), ("e", "f")]),
        ('a,"b\nc,d\ne,5"', [("a", '"b'), ("c", "d"), ("e", '5"')]),
        ('"Hi" he said\tb\nc\td', [('"Hi" he said', "b"), ("c", "d")]),
        ("a\x00,b\nHund,dog\n" + "Katze,cat\n" * 20, [("a", "b"), ANIMALS[0]] + ANIMALS[1:] * 20),
        (
            "#html:true\n{{c1::Paris::city}} is big\t\na\tb",
            [("[city] is big", "Paris"), ("a", "b")],
        ),
        ("kanji,kana,English\n猫,ねこ,cat\n,これ,this", [("猫", "cat"), ("これ", "this")]),
    ],
)
def test_lists_that_look_like_something_else_keep_their_text(text, expected):
    assert sides(text) == expected


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("猫,ねこ,cat\n犬,いぬ,dog", "ねこ"),
        ("猫 - neko - cat\n犬 - inu - dog", "neko"),
        ("猫,貓,māo,cat\n狗,狗,gǒu,dog", "māo"),
        ("chat\t/ʃa/\tcat\nchien\t/ʃjɛ̃/\tdog", "/ʃa/"),
    ],
)
def test_a_reading_column_is_known_without_a_header(text, reading):
    first = read(text).drafts[0]
    assert (first.reading, first.back) == (reading, "cat")


def test_named_columns_fill_the_rest_of_an_item():
    text = "Lesson,Word,Meaning,Alternatives,Example,Tags\nUnit 1,Hund,dog,hound; cur,Er bellt.,a b"
    [draft] = read(text).drafts
    assert (draft.accepted, draft.notes) == (("hound", "cur"), "Er bellt.")
    assert draft.tags == ("Unit 1", "a", "b")


def test_anki_lines_give_deck_tags_and_columns():
    words = read(
        "#separator:;\n#deck:Zoo\n#tags:de\n#guid column:1\n#tags column:4\nx;Hund;dog;pet"
    )
    assert (words.table.declared.deck, words.drafts[0].tags) == ("Zoo", ("de", "pet"))


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        ("Deutsch,Español\nHund,perro", ("de", "es")),
        ("猫,ねこ,cat\n犬,いぬ,dog", ("ja", "")),
        ("猫,cat\n狗,dog", ("zh", "")),
        ("cheese,сыр\nfish,рыба", ("", "ru")),
        ("Hund,dog", ("", "")),
    ],
)
def test_languages_are_guessed_only_where_plain(text, languages):
    words = read(text)
    assert (words.front_language, words.back_language) == languages


def test_skipped_rows_say_where_and_why():
    long_rows = f"f,{'x' * 10_001}\ng,h,{'y' * 501}"
    text = 'front,back,reading\na,"b\nc"\nd,\n,e\nfront,back,reading\n' + long_rows
    assert read(text).skipped == [
        Skipped("Line 4", "It has no back."),
        Skipped("Line 5", "It has no front."),
        Skipped("Line 6", "It repeats the header."),
        Skipped("Line 7", "Its front, back or notes are over 10,000 characters."),
        Skipped("Line 8", "Its reading is over 500 characters."),
    ]


def test_ankis_deck_column_names_the_list_or_else_tags_its_items():
    assert read("#deck column:1\nZoo\ta\tb\nZoo\tc\td").table.declared.deck == "Zoo"
    assert read("#deck column:1\nZoo\ta\tb\nFarm\tc\td").drafts[1].tags == ("Farm",)


def test_a_column_headed_id_is_never_a_side():
    assert sides("id,word\n1,Hund\n2,Katze") == []


def test_each_guess_can_be_overridden():
    assert sides("front,back\na,b", header=False) == [("front", "back"), ("a", "b")]
    assert sides("x,y\na,b", header=True) == [("a", "b")]
    assert sides("a;b,c", separator="comma") == [("a;b", "c")]
    assert sides("front,back\na,b", roles={1: Role.FRONT}) == [("b", "a")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "nothing in this list"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"PK\x03\x04broken", "not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0", "old or has a password"),
        (b'[{"front": "a", "back": "b"}]', "not a word list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnusableFileError, match=cause):
        read_list(data)


def test_a_first_row_that_lacks_its_number_is_no_header():
    rows = "".join(f"{number},Wort {number},word {number}\n" for number in range(2, 12))
    assert sides(f"NaN,Hund,dog\n{rows}")[0] == ("Hund", "dog")


def test_the_fence_around_a_pasted_anki_list_is_no_row():
    words = read("```tsv\n#separator:tab\n#html:true\nHund\tdog\nKatze\tcat\n```\n")
    assert (len(words.drafts), words.skipped) == (2, [])
