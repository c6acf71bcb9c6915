"""Small books and documents. Their sentences are model-written."""

from io import BytesIO
from zipfile import ZipFile

GERMAN = [
    "Der Hund schläft im Garten. Dann sieht Gregor die Hunde und ist nicht mehr allein.",
    "Als der Abend kam, ging Gregor mit dem Hund in das Haus. Die Katze war schon da.",
    "Am Morgen fragte Gregor die Katze, ob sie auch in den Garten will. Sie wollte nicht.",
]


def zipped(members):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def epub(bodies=None, *, links=None, language="nl", **more):
    """`links` are the contents, as {title: address}. By default each body is a chapter."""
    bodies = bodies or [f"<h1>Teil {n}</h1><p>{text}</p>" for n, text in enumerate(GERMAN, 1)]
    names = [f"part {number}.xhtml" for number in range(len(bodies))]
    if links is None:
        links = {f"Teil {n}": name.replace(" ", "%20") for n, name in enumerate(names, 1)}
    items = "".join(
        f'<item id="{n}" href="{name}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(names)
    )
    spine = "".join(f'<itemref idref="{number}"/>' for number in range(len(names)))
    contents = "".join(f'<a href="{link}">{title}</a>' for title, link in links.items())
    return zipped(
        {
            "META-INF/container.xml": '<c><rootfile full-path="book/p.opf"/></c>',
            "book/p.opf": f"<package><title>Der Hund</title><language>{language}</language>{items}"
            f'<item id="nav" href="nav.xhtml" properties="nav"/>{spine}</package>',
            "book/nav.xhtml": f'<html><body><nav epub:type="toc">{contents}</nav></body></html>',
        }
        | {
            f"book/{name}": f'<?xml version="1.0"?><html><head><title/></head><body>{body}</body>'
            for name, body in zip(names, bodies, strict=True)
        }
        | more
    )


def docx(*paragraphs):
    """One that begins with "# " is a heading."""
    heading = '<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>'
    body = "".join(
        f"<w:p>{heading * text.startswith('# ')}<w:r><w:t>{text.lstrip('# ')}</w:t></w:r></w:p>"
        for text in paragraphs
    )
    style = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="w">{style}</w:styles>',
        }
    )


SRT = """1
00:00:01,000 --> 00:00:02,500
<i>Der Hund schläft</i>
im Garten

2
00:00:03,000 --> 00:00:04,000
{\\an8}und ist nicht allein.

3
00:01:00,5 --> 00:01:02,000
Die Katze &amp; er sind da.
"""
VTT = "WEBVTT\n\nNOTE not spoken\n\n" + SRT.replace(",", ".").replace("\n2\n", "\nsecond\n")
