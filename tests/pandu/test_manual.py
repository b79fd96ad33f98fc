import re

import pytest

from tests.paths import CHECKOUT

pytestmark = pytest.mark.quick

README = CHECKOUT / "README.md"
PAGES = [
    CHECKOUT / "CONTRIBUTING.md",
    CHECKOUT / "CHANGELOG.md",
    *sorted((CHECKOUT / "docs").rglob("*.md")),
]


def name_of(page):
    return page.relative_to(CHECKOUT).as_posix()


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_of_the_manual_leads_somewhere():
    broken = []
    for page in [README, *PAGES]:
        for path, anchor in links(page):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((name_of(page), path, anchor))

    assert broken == []


def test_the_readme_lists_every_page():
    listed = {path for path, _anchor in links(README)}

    assert {name_of(page) for page in PAGES} - listed == set()
