"""The manual as F1 shows it."""
import re

from support.programs import BUILD, ROOT

HTML = BUILD / "data/html"


def test_every_link_and_picture_of_every_page_is_there():
    pages = {page.name: page.read_text() for page in HTML.glob("*.html")}
    assert set(pages) >= {"index.html", *(f"{page.stem}.html" for page in (ROOT / "docs").glob("*.md"))}
    broken = [
        f"{name}: {path}#{anchor}"
        for name, text in pages.items()
        for path, anchor in re.findall(r' (?:href|src)="([^"#:]*)(?:#([^"]*))?"', text)
        if not (HTML / (path or name)).is_file() or (anchor and f' id="{anchor}"' not in pages[path or name])
    ]
    assert broken == []


def test_no_markdown_is_left():
    for page in HTML.glob("*.html"):
        prose = re.sub(r"<code.*?</code>", "", page.read_text(), flags=re.DOTALL)
        assert re.findall(r"^(?:\||- |\d+\. |```).*|\]\(.*|\*\*.*", prose, re.MULTILINE) == [], page.name
