"""A page fits its screen, and passes axe-core in both themes."""

from axe_playwright_python.sync_playwright import Axe

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".transcript")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || "page")"""


def check(tab):
    page = tab.page
    assert page.evaluate(OVERFLOWING) == [], page.url
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        # Only colours differ between the themes.
        options = {"runOnly": ["color-contrast"]} if theme == "dark" else {}
        found = Axe().run(page, options={"resultTypes": ["violations"], **options})
        impacts = {each["impact"] for each in found.response["violations"]}
        assert not impacts & {"serious", "critical"}, (page.url, theme, found.generate_report())
