"""Model-written, model-labelled cases: language | card | typed | verdict | other cards."""

import pytest

from apps.practice.matching import AnswerKey, OtherCard, check

PRESENTATION = """
de | GRÜN | grün | correct
de-AT | Jänner | jaenner | correct
tr | Iğdır | ığdır | correct
tr | iyi | İYİ | correct
tr | iyi | IYI | close
tr | ılık | ilik | close
en | İzmir | izmir | correct
el | ήλιος | ΗΛΙΟΣ | correct
el | ήλιος | Ηλιος | close
el | προϊόν | ΠΡΟΪΟΝ | correct
el | Ναι, αλήθεια; | ναι | wrong
el | Ναι, αλήθεια; | ναι αλήθεια | correct
ru | сло\u200bво | слово | correct
zh | 我 爱 你 | 我爱你 | correct
zh | 你好！ | 你好 | correct
ko | 고마워요 | 고마 워요 | close
en | e-mail | email | close
en | notebook | note book | close
fr | « Bonjour » | bonjour | correct
fr | l’homme | l'homme | correct
fr | l'homme | l homme | close
ja | 「はい」 | はい | correct
en | U.S.A. | usa | correct
en | Wait… what? | wait what | correct
ja | パン | ﾊﾟﾝ | correct
en | 100% | １００％ | correct
en | x² | x2 | wrong
en | ? | ? | correct
en | ? | ! | wrong
en | cat | ... | wrong
"""

SPELLINGS = """
de | Größe | Groesse | correct
de | Größe | Grosse | close
de | Fuß | FUSS | correct
de | Fluss | Fluß | close
de | Öl | Oel | correct
de | Öl | Ol | close
de | Tür | Tuer | correct
de | Frühstück | Fruehstuck | close
de | Frühstück | Fruehstuek | close
de | die Tür | Tuer | close
de | Gebäude | Gebaeude | correct
de | Bücher über Flüsse | Buecher ueber Fluesse | correct
de | neue Bühne | neue Buehne | correct
de | Kuh | Kueh | wrong
sv | öl | oel | wrong
fr | l'œuf | l'oeuf | correct
fr | œil | oil | close
ja | ラーメン | らーめん | correct
ja | ラーメン | らあめん | wrong
ja | きって | きつて | wrong
ja | ありがとうございます | ありがとうこざいます | wrong
ja | お茶[ちゃ] | おちゃ | correct
ja | 日本語[にほんご]を 話[はな]す | 日本語をはなす | correct
ja | 猫[ねこ] | ネコ | correct
ja | 猫[ねこ] | 猫[ねこ] | correct
ja | 時々(ときどき) | ときどき | correct
ja | きれい(な) | きれい | correct
ja | きれい(な) | な | wrong
ja | 私[わたし]は 朝[あさ]に 駅[えき]で 本[ほん]を 買[か]う | わたしは朝にえきで本をかう | correct
zh-Latn-pinyin | Xī'ān | xi1an1 | correct
zh-Latn-pinyin | xiān | xi1an1 | close
zh-Latn-pinyin | nǚ'ér | nv3 er2 | correct
zh-Latn-pinyin | liù | liu4 | correct
zh-Latn-pinyin | duì | dui4 | correct
zh-Latn-pinyin | gǒu | gou3 | correct
zh-Latn-pinyin | yìdiǎnr | yi4dianr3 | correct
zh-Latn-pinyin | diǎnr | dian3 r5 | correct
zh-Latn-pinyin | māma | ma1ma | correct
zh-Latn-pinyin | lüè | lve4 | correct
zh-Latn-pinyin | lǜ | lv | close
zh-Latn-pinyin | lǜ | lu4 | wrong
zh-Latn-pinyin | túshūguǎn | tu2su1guan3 | wrong
zh-Latn-pinyin | ni3 hao3 | ni hao | close
ar | مُدَرِّس | مدرس | correct
ar | إسلام | اسلام | close
ar | أَب | اب | close
ar | مدرسة | مدرسه | close
he | יֶלֶד | ילד | correct
ru | ещё | еще | correct
ru | чай | чаи | wrong
en | She won't come | she will not come | correct
en | They have left | they've left | correct
en | It is cold | it's cold | correct
en | I do not know | I dont know | close
en | I cannot go | i cant go | close
en | I am sure I do not | I am sure I dont | close
en | He doesn't sing | he dosn't sing | close
en | He hasn't left | he hadn't left | wrong
en | We've gone | we're gone | wrong
en | I can't swim | I can swim | wrong
en | I don't believe it | I do not beleive it | close
de | in dem Garten | im Garten | correct
de | zur Schule | zum Schule | wrong
de | Ich bin im Büro | ich bin in dem Buero | correct
"""

SLIPS = """
es | año | ano | close
pt-BR | coração | coracao | close
cs | řeka | reka | close
vi | người | nguoi | close
fr | à | a | close
hi | पढ़ना | पढना | close
fr | bibliothèque | biblioteque | close
en | garden | gardden | close
en | garden | gadren | close
en | garden | agrden | close
en | garden | gardan | close
en | garden | gurdan | wrong
en | garden | gardens | wrong
en | beautiful | beutifull | wrong
en | restaurant | resterant | close
en | restaurant | restaurnat | close
en | government | ogvernmant | wrong
en | salt | slat | wrong
en | the salt | the slat | wrong
en | pass the salt | pass the satl | close
en | pass the salt | pass the slat | wrong
en | it is on | it is no | wrong
en | ice cream | icecreem | close
en | newspaper | news papr | close
en | twenty-five | twenty-nine | wrong
fr | le grand-père | le grand-mère | wrong
fr | aujourd'hui | aujourd'hiu | close
fr | l'île | l'ale | wrong
en | purple yellow orange | purpel yelow orange | close
en | purple yellow orange | purpel yelow ornage | wrong
ko | 감사합니다 | 감사함니다 | wrong
zh | 中华人民共和国 | 中华民人共和国 | wrong
"""

GUARDS = """
de | 1.000.000 | 1000000 | correct
de | 3,5 | 3.5 | wrong
de | 1,000 | 1000 | wrong
en | 1,50 | 150 | wrong
en | 1,000 | 000 | wrong
en | .5 | 5 | wrong
en | 10:30 | 1030 | wrong
en | 1 2 | 12 | wrong
en | 1914–1918 | 1914 - 1918 | close
en | COVID-19 | covid 19 | close
en | 5 km | 5km | close
fr | 10 000 | 10000 | correct
hi | १२ | 12 | correct
en | H2SO4 | H2CO4 | wrong
en | Henry VIII | henry viii | correct
en | King George VI | King George IV | wrong
fr | le XVIIIe siècle | le XVIIe siècle | wrong
en | a + b = c | a+b=c | correct
en | a + b = c | b=c | wrong
en | 20 °C | 20°c | correct
en | 20°C | 20 C | wrong
en | $5 | €5 | wrong
en | C# | C | wrong
en | and/or | or | wrong
en | rock & roll | rock roll | wrong
en | −273 | 273 | wrong
de | Hund | der Hund | correct
fr | eau | l'eau | correct
en | government | the goverment | close
de | das Mädchen | Madchen | close
de | der Hund | ein Hund | wrong
de | der Hund | der | wrong
de | (der) Tisch | die Tisch | wrong
de | (der) Tisch | Tisch | correct
fr | l'appartement | le appartement | wrong
fr | l'appartement | un appartement | wrong
fr | Je bois de l'eau | je bois de eau | close
es | la literatura | lo literatura | wrong
fr | les légumineuses | la légumineuses | wrong
en | an apple | a apple | wrong
en | The cat sat on the mat | cat sat on the mat | close
en | The cat sat on the mat | cat sat on mat | wrong
en | I like music | I like the music | wrong
en | vitamin A | vitamin | wrong
en | to run | a run | wrong
en | C | a, c | wrong
de | keinen Hund | kleinen Hund | wrong
de | kleine Hunde | keine Hunde | wrong
de | Ich weiß es nicht | ich weiß es nciht | close
de | Ich schlafe nicht | ich schlafe nacht | wrong
en | possible | impossible | wrong
de | unterschrieben | ununterschrieben | wrong
fr | intelligible | inintelligible | wrong
ru | не знаю | незнаю | close
tr | anlamıyorum | anlıyorum | wrong
tr | görmüyorum | görüyorum | wrong
tr | çalışıyorum | çalışmıyorum | wrong
tr | çalışmıyorum | calismiyorum | close
tr | çalışmıyorum | çalışmyorum | close
tr | anlamadılar | anladılar | wrong
ko | 안 가요 | 가요 | wrong
en | I see you | I see you too | wrong
de | Heute gehe ich | Heute ich gehe | wrong
"""

LISTS = """
en | to go; to walk | walk; to go | correct
en | to go, to walk | go / walk | correct
en | to look up to, to admire | admire | wrong
en | to give up, to quit | give up | correct
de | der große Hund, die Dogge | die Dogge | correct
de | der Wagen, das Auto | Auto | close
de | der Wagen, das Auto | das Auto, Wagen | close
de | der Wagen, das Auto | der Auto | wrong
en | big, large; of great size | large | correct
en | form, shape, kind | from, shape, kind | wrong
en | form, shape, kind | form, shpae, kind | close
en | big, large | big large | correct
en | big, large | large,big | correct
en | big, large | large, big. | correct
en | big, large | big, | correct
en | shop / store | shop/store | correct
en | Yes, please. / Sure. | sure; yes, please | correct
en | Yes, please. / Sure. | yes | wrong
en | Yes, please. | yes, pleese | close | yes
zh | 高兴，快乐 | 快乐 | correct
zh | 高兴；快乐 | 快乐，高兴 | correct
ar | بيت، منزل | منزل | correct
en | light (not heavy; pale) | light | correct
en | light (not heavy; pale) | pale | wrong
en | (to) look (at) | look at | correct
en | (to) look (at) | (to) look | correct
en | colo(u)r | colour | correct
en | bat (animal) | (animal) | wrong
en | bat (animal) | bat (sport) | wrong
en | bat (a (small) animal) | bat | correct
es | amigo(s) | amigos | correct
en | (a) b (c) d (e) f (g) h (i) j | b c d f g h j | correct
de | schön | schon, schön | wrong
en | cat | cat dog | wrong
en | cat | cat / dog | wrong
en | cat | cat or dog | wrong
sv | att gå, att åka | åka | correct
en | dessert, pudding | desert, pudding | wrong | desert
en | dessert | the desert | wrong | desert
en | quiet | quite | wrong | rather, quite
en | to affect | affcet | close | to effect
en | to adapt | adopt | wrong | to adopt (a child)
de | schön | schoen | correct | schon
de | das Fenster | Fenster | close | das Fenster
de | der Bär | der Bar | close | die Bar
fr | le poisson | poison | wrong | le poison
ja | はし | ハシ | wrong | ハシ
"""

NO_LANGUAGE = """
 | 食[た]べる | たべる | correct
 | nǐ hǎo | ni3hao3 | correct
 | ёж | еж | correct
 | Straße | strasse | correct
 | der Hund | Hund | close
 | to run | run | correct
 | mitochondria | the mitochondria | correct
 | CO2 | CO | wrong
 | 사과 | 사자 | wrong
xx | kiwifruit | kiwifriut | close
"""


FORMULAS = r"""
en | 3(a-b) | 3a-b | wrong
en | 3(a-b) | 3 (a − b) | correct
en | 3(a-b) | 3*(a-b) | correct
en | (x+1)(x-1) | x+1 | wrong
en | (a+b)/2 | a+b/2 | wrong
en | sin(θ) | sin | wrong
en | sin(θ) | sin(theta) | correct
en | f(n) | f | wrong
en | O(n log n) | O | wrong
en | len(items) | len | wrong
en | list.sort() | list.sort | wrong
en | Al2(SO4)3 | Al23 | wrong
en | Al₂(SO₄)₃ | Al2(SO4)3 | correct
en | (NH4)2SO4 | 2SO4 | wrong
en | x == y | x = y | wrong
en | !done | done | wrong
en | a ≠ b | a != b | correct
en | x ≤ 3 | x<=3 | correct
en | x ≤ 3 | x<3 | wrong
en | git add . | git add | wrong
en | ls -l | ls l | wrong
en | ../docs | docs | wrong
en | i-- | i | wrong
en | 5! | 5 | wrong
en | -2b | 2b | wrong
en | a - b | ab | wrong
en | Cl- | Cl | wrong
en | Cl⁻ | Cl- | correct
en | Ca²⁺ | Ca2+ | correct
en | SO₄²⁻ | SO4^2- | correct
en | f'(x) | f(x) | wrong
en | y' | y | wrong
en | f′(x) | f'(x) | correct
en | 3 / 4 | 3 | wrong
en | 3 / 4 | 3/4 | correct
en | m / s | s | wrong
en | mg/dL | mg | wrong
en | mass/volume | mass | wrong
en | km/h | KM/h | correct
en | mW | MW | wrong
en | 5 Mb | 5 MB | wrong
en | 5 kg | 5 KG | correct
en | Co | CO | wrong
en | No | NO | correct
en | CO2 | CO₂ | correct
en | NaCl | nacl | close
en | ¾ | 3/4 | correct
en | 1½ | 1 1/2 | correct
en | 1½ | 11/2 | wrong
en | 10⁻³ | 10^-3 | correct
en | 10⁻³ | 10^3 | wrong
en | 10² | 102 | wrong
en | 4 m² | 4 m2 | correct
en | E = mc² | E=m*c^2 | correct
en | 2 × 3 | 2*3 | correct
en | 2 × 3 | 23 | wrong
en | \[a^{2} + b^{2}\] | a^2+b^2 | correct
en | \(\frac{1}{2}\) | 1/2 | correct
en | \(\frac{a+b}{2}\) | (a+b)/2 | correct
en | \(\pi r^2\) | πr² | correct
en | \(\ce{H2O}\) | H2O | correct
en | $x^2$ | x^2 | correct
en | \(x^2\) | x^3 | wrong
en | H₂O (water) | H2O | correct
en | water (H₂O) | water | correct
en | water; H₂O | H2O | correct
en | x = 1; y = 2 | x = 1 | wrong
en | the derivative of cos(x) | The derivative of cos(x). | correct
en | the derivative of cos(x) | the derivitive of cos(x) | close
en | the derivative of cos(x) | the derivative of cos | wrong
en | a(n) | an | correct
fr | as-tu | as tu | close
en | x-ray | xray | close
en | Go! | go | correct
"""
AS_LISTS_WRITE_THEM = """
en | car/automobile | car | correct
en | car/automobile | automobile, car | correct
en | to run/to jog | jog | correct
en | to be happy/glad | be glad | correct
en | he/she sleeps | she sleeps | correct
en | he/she sleeps | he | wrong
en | TCP/IP | IP | wrong
en | at/in | in | correct
de | der Wagen/das Auto | das Auto | correct
de | der Wagen/das Auto | der Auto | wrong
de | Lehrer/in | Lehrerin | correct
de | Lehrer/-in | in | wrong
es | rojo/a | roja | correct
es | rojo/a | a | wrong
es | profesor/a | profesora | correct
es | francés/esa | francesa | correct
es | el/la niño/a | la niña | correct
es | el/la niño/a | la niño | wrong
es | el/la artista | el | wrong
es | alto, -a | alta | correct
fr | heureux/euse | heureuse | correct
fr | sportif/ve | sportive | correct
fr | italien/ne | italienne | correct
de | die Frau, -en | die Frau | correct
de | die Frau, -en | en | wrong
de | die Frau, -en | die Frau, -en | correct
de | die Frau, -en | die Frau, -s | wrong
de | das Buch, ¨-er | das Buch | correct
de | der Lehrer, - | der Lehrer | correct
de | der Baum, -ä, e | der Baum | correct
de | der Baum, -ä, e | e | wrong
de | meinen/ denken | denken | correct
en | That is nice/kind. | kind | wrong
en | -ing, -ed | -ed | correct
ja | ひと・じん | ひと | correct
ja | ニチ・ジツ | ジツ | correct
ja | ジョン・スミス | スミス | wrong
en | no, thanks | no | wrong
en | yes, please | please | wrong
en | yes, I do | yes | wrong
en | good night, everyone | everyone | wrong
de | nein, danke | danke | wrong
en | thanks, thank you | thanks | correct
en | hello, hi | hi | correct
en | mister, sir | sir | correct
en | eat, ate, eaten | ate | wrong
en | eat, ate, eaten | eat ate eaten | correct
en | eat, ate, eaten | ate, eat, eaten | wrong
en | leave, left, left | leave | wrong
en | good, better, best | good | wrong
en | mouse, mice | mice | wrong
de | sehen, sah, hat gesehen | sehen | wrong
en | give up, give in | give in | correct
en | pick up, lift up | lift up | correct
"""
REAL_WORDS = """
en | trial | trail | wrong
en | dessert | desert | wrong
en | compliment | complement | wrong
en | I ride the horse | I ride the house | wrong
es | cansado | casado | wrong
fr | poisson | poison | wrong
de | Kirche | Kirsche | wrong
ru | слова | слава | wrong
en | colour | color | close
en | realize | realise | close
en | centre | center | close
en | horse | hosre | close
"""
KEYINGS = """
fa | ایران | ايران | correct
 | یک | يك | correct
ar | كبير | کبیر | correct
ar | مستشفى | مستشفي | close
ar | لا | ﻻ | correct
he | ג׳ירפה | ג'ירפה | correct
he | צה״ל | צה''ל | correct
th | คำ | ค\u0e4dา | correct
th | แมว | เเมว | correct
th | รู้ | ร\u0e49\u0e39 | correct
th | ข้าว | ข่าว | wrong
vi | thủy | thuỷ | correct
vi | khỏe | khoẻ | correct
vi | kỹ sư | kĩ sư | correct
vi | hòa | hóa | close
 | péngyou | peng2you5 | correct
 | mā | ma1 | correct
 | mā | ma3 | close
 | hao3 | hǎo | correct
ja | カ | か | wrong
ja | しゃ | シャ | wrong
ja | カ | ｶ | correct
"""


def rows(*tables):
    for table in tables:
        for line in filter(None, table.split("\n")):
            language, card, typed, verdict, *others = (cell.strip() for cell in line.split("|"))
            yield pytest.param(language, card, typed, verdict, others, id=line)


@pytest.mark.parametrize(
    ("language", "card", "typed", "verdict", "others"),
    [
        *rows(PRESENTATION, SPELLINGS, SLIPS, GUARDS, LISTS, NO_LANGUAGE),
        *rows(FORMULAS, AS_LISTS_WRITE_THEM, REAL_WORDS, KEYINGS),
    ],
)
def test_verdict(language, card, typed, verdict, others):
    result = check(typed, AnswerKey(card, language=language), others=map(OtherCard, others))
    assert result.outcome == verdict


@pytest.mark.parametrize(
    ("prompt", "verdict"),
    [("てれび", "wrong"), ("terebi", "wrong"), ("TV, in katakana", "wrong"), ("TV", "correct")],
)
def test_the_other_kana_is_no_answer_to_a_drill_on_kana(prompt, verdict):
    assert check("てれび", AnswerKey("テレビ", language="ja", prompt=prompt)).outcome == verdict


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("blue", "wrong"),
        ("blue, red", "wrong"),
        ("red blue", "correct"),
        ("red and blue", "correct"),
    ],
)
def test_several_gaps_are_all_filled_in_order(typed, verdict):
    assert check(typed, AnswerKey("Red, blue", is_sequence=True)).outcome == verdict
