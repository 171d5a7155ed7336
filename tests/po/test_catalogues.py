"""The template is current, and each translation is complete.

To refresh: po/list-sources.sh > po/POTFILES && ninja -C build limpet-pot limpet-update-po
"""
import gettext
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

from support.programs import BUILD, ROOT

PO = ROOT / "po"
LANGUAGES = (PO / "LINGUAS").read_text().split()


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def load(language):
    return gettext.translation("limpet", BUILD / "po", [language])


def test_every_source_with_text_is_listed():
    assert run(PO / "list-sources.sh") == (PO / "POTFILES").read_text()


def test_the_template_is_current(tmp_path):
    fresh = tmp_path / "fresh.pot"
    keywords = ["-k_", "-kN_", "-kC_:1c,2", "-kNC_:1c,2"]
    run("xgettext", "--from-code=UTF-8", *keywords, "-D", ROOT, "-f", PO / "POTFILES", "-o", fresh)
    run("msgcmp", "--use-untranslated", PO / "limpet.pot", fresh)
    run("msgcmp", "--use-untranslated", fresh, PO / "limpet.pot")


@pytest.mark.parametrize("language", LANGUAGES)
def test_translation_is_complete_and_says_who_made_it(language):
    run("msgfmt", "--check", "-o", os.devnull, PO / f"{language}.po")
    run("msgcmp", PO / f"{language}.po", PO / "limpet.pot")
    assert "model-translated" in load(language).gettext("translator-credits")


@pytest.mark.parametrize("language", LANGUAGES)
def test_flags_are_not_translated(language):
    def flags(text):
        return sorted(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))

    for key, text in load(language)._catalog.items():
        if key and isinstance(key, str):
            assert flags(text) == flags(key), key


def labels(file, path="."):
    """The texts with a mnemonic below each element of a .ui file that `path` finds."""
    return [
        {each.text for each in part.iter() if each.get("translatable") and "_" in each.text}
        for part in ElementTree.parse(file).findall(path)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_mnemonics_of_a_menu_or_dialog_differ(language):
    catalogue = load(language)
    main_menu = labels(ROOT / "ui/shell/window.ui", "menu")[0]
    groups = [group | main_menu for file in ROOT.glob("ui/*/view.ui") for group in labels(file, "menu")]
    groups += [group for file in ROOT.glob("ui/*/*.ui") for group in labels(file, "*")]
    assert len(main_menu) > 2
    for group in groups:
        texts = [catalogue.gettext(text) for text in group]
        assert len({re.search(r"_(.)", text)[1].lower() for text in texts}) == len(texts), texts
