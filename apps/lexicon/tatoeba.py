"""Tatoeba's names for languages, which are ISO 639-3's."""

from apps.material.words import base_code

from .records import Credit

CREDIT = Credit("Tatoeba", "its contributors, at tatoeba.org", "CC BY 2.0 FR")

_PAIRS = """
    af:afr ar:ara az:aze be:bel bg:bul bn:ben br:bre bs:bos ca:cat cs:ces cy:cym da:dan de:deu
    el:ell en:eng eo:epo es:spa et:est eu:eus fa:pes fi:fin fil:tgl fr:fra ga:gle gd:gla gl:glg
    he:heb hi:hin hr:hrv hu:hun hy:hye id:ind is:isl it:ita ja:jpn ka:kat kk:kaz km:khm ko:kor
    ku:kmr la:lat lb:ltz lt:lit lv:lvs mg:mlg mk:mkd ml:mal mn:mon mr:mar ms:zsm nb:nob nl:nld
    nn:nno no:nob pa:pan pl:pol pt:por ro:ron ru:rus sk:slk sl:slv sq:sqi sr:srp sv:swe sw:swh
    ta:tam te:tel th:tha tl:tgl tr:tur uk:ukr ur:urd uz:uzb vi:vie yi:yid zh:cmn
"""
CODES = dict(pair.split(":") for pair in _PAIRS.split())


def tatoeba_code(language: str) -> str:
    return CODES.get(base_code(language), base_code(language))
