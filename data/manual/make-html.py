"""Turn the README and docs/ into the HTML that F1 opens.

Usage: make-html.py SOURCE_FOLDER OUTPUT_FOLDER DEPFILE
"""
import html
import re
import shutil
import sys
from pathlib import Path

import markdown

STYLE = Path(__file__).resolve().with_name("style.css")
PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="style.css">
<nav><a href="index.html">Limpet’s manual</a></nav>
{body}
</html>
"""


def make_anchor(heading: str, separator: str) -> str:
    """As GitHub does, since the pages' links are written for it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", separator)


def relink(link: re.Match[str]) -> str:
    """All the pages lie in one folder."""
    path = re.sub(r"^(docs|\.\.)/", "", link[2]).replace("README.md", "index.md")
    return link[1] + re.sub(r"\.md$", ".html", path)


def convert(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    body = markdown.markdown(
        text,
        extensions=["fenced_code", "tables", "sane_lists", "toc"],
        extension_configs={"toc": {"slugify": make_anchor}},
    )
    body = re.sub(r'( (?:href|src)=")([^"#:]+)(?=["#])', relink, body)
    return PAGE.format(title=html.escape(text.partition("\n")[0].lstrip("# ")), body=body)


def main(source: Path, output: Path, depfile: Path) -> None:
    docs = source / "docs"
    pages = {page.stem: page for page in (*docs.glob("*.md"), source / "CHANGELOG.md")}
    pages["index"] = source / "README.md"
    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(docs / "images", output / "images")
    for path in STYLE, source / "LICENSE":
        shutil.copyfile(path, output / path.name)
    for name, page in pages.items():
        (output / f"{name}.html").write_text(convert(page), encoding="utf-8")
    read = [STYLE, *pages.values(), docs, docs / "images", *docs.glob("images/*")]
    depfile.write_text(f"{output}: " + " ".join(str(path).replace(" ", "\\ ") for path in read) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
