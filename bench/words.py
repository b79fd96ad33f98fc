"""The share of each public file's words that an import stores or reports.

The files are read here a second time, by other means than the import's own.
"""

import re
import shutil
import tarfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, is_zipfile

from bs4 import BeautifulSoup
from defusedxml import ElementTree
from django.apps import apps
from django.db.models import CharField, JSONField, TextField
from django.utils import translation
from markdown_it import MarkdownIt
from pdfminer.high_level import extract_text
from pdfminer.pdfdocument import PDFPasswordIncorrect

from bench.common import print_table
from courses.models import Lesson
from formats.base.decode import decode
from formats.base.errors import ImportRefused
from formats.base.progress import Progress
from formats.documents.omissions import shown_text, words_of
from transfer.imports.pipeline import ImportOptions, run_import

GOAL = 0.99

_ABOUT_THE_DATA = re.compile(r"LICENSE.*|SOURCE\.md")
_OFFICE_PART = re.compile(
    r"word/(?:document|footnotes|endnotes|header\d|footer\d|comments)\.xml|xl/sharedStrings\.xml"
    r"|\w+/(?:slides|notesSlides|diagrams|charts|drawings)/(?:slide|notesSlide|data|chart|drawing)\d+\.xml"
)
# The elements of Moodle's and IMS's XML that hold what a student reads.
_CONTENT = {
    "answertext", "concept", "content", "contents", "definition", "feedback", "generalfeedback",
    "intro", "mattext", "questiontext", "summary", "text",
}  # fmt: skip
_NOT_CONTENT = {"category", "name", "info", "tags"}
_SYNTAX = {
    ".vtt": r"(?m)\A.*(?:\n.+)*|^NOTE.*(?:\n.+)*|^(?:.*\n)?.*-->.*|<[^<>]*>",
    ".srt": r"(?m)^(?:.*\n)?.*-->.*|<[^<>]*>",
    ".txt": r"(?m)^\s*(?://|\$CATEGORY:|ANSWER:).*|^[A-Z][.)] |::.*?::"
    r"|%-?[\d.]+%|\[\w+\]|\\n|<[^<>]*>",
    ".md": r"(?s)\A---\n.*?\n---",
}


@dataclass(frozen=True)
class Part:
    """Text that the report can name as a whole: a file, a question, an activity or the notes."""

    names: list[str]
    texts: list[str]


@dataclass(frozen=True)
class Share:
    name: str
    words: int
    reported: int
    lost: Counter[str]

    @property
    def value(self) -> float:
        return 1 - self.lost.total() / max(self.words, 1)


# The report is searched for what it names.
@translation.override("en")
def run(data: Path) -> bool:
    groups = {f"files/{e.name}": list(_files(e)) for e in sorted((data / "files").iterdir())}
    groups |= {f"courses/{e.name}": list(_course(e)) for e in sorted((data / "courses").iterdir())}
    groups["All"] = shares = [share for group in groups.values() for share in group]
    rows = [["Source", "Files", "Words", "Stored", "Only reported", "Either", "Files under 99%"]]
    for name, group in groups.items():
        words, reported = sum(e.words for e in group), sum(e.reported for e in group)
        either = 1 - sum(share.lost.total() for share in group) / words
        parts = (f"{value:.2%}" for value in (either - reported / words, reported / words, either))
        under = sum(share.value < GOAL for share in group)
        rows.append([name, str(len(group)), f"{words:,}", *parts, str(under)])
    print_table(rows)
    low = [
        [share.name, f"{share.value:.1%}", str(share.lost.total()), " ".join(share.lost)[:150]]
        for share in shares
        if share.value < GOAL
    ]
    print_table([["File", "Share", "Words lost", "Which"], *low])
    return either >= GOAL


def _files(folder: Path) -> Iterator[Share]:
    """Import each file by itself. A quiz or a calendar needs a course around it."""
    for file in sorted(e for e in folder.iterdir() if not _ABOUT_THE_DATA.fullmatch(e.name)):
        with TemporaryDirectory() as scratch:
            (Path(scratch) / "a.md").write_text("a")
            name = "schedule.ics" if file.suffix == ".ics" else file.name
            shutil.copy(file, Path(scratch) / name)
            stored, report = _import(file if folder.name in ("imscc", "mbz") else Path(scratch))
        yield _share(file.name, list(_parts(file, name)), " ".join(stored.values()), report)


def _course(folder: Path) -> Iterator[Share]:
    stored, report = _import(folder)
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        if file.suffix in (".md", ".json") and not _ABOUT_THE_DATA.fullmatch(file.name):
            lesson = stored.get(name.removesuffix(".md"), "")
            yield _share(f"{folder.name}/{name}", list(_parts(file, name)), lesson, report)


def _import(path: Path) -> tuple[dict[str, str], str]:
    """The text of each lesson by its key, all else that was stored under "", and the report."""
    stored: dict[str, str] = {}

    def collect(_report: object) -> None:
        stored.update({e.key: f"{e.title}\n{shown_text(e.body)}" for e in Lesson.objects.all()})
        stored[""] = " ".join(_other_texts())

    try:
        options = ImportOptions("words", is_preview=True)
        return stored, "\n".join(run_import(options, path, Progress(), collect).notes)
    except ImportRefused as refusal:
        return {}, f"{path.name} was skipped. {refusal}"


def _other_texts() -> Iterator[str]:
    for model in apps.get_app_config("courses").get_models():
        if not re.match("Lesson|Passage|Sentence|Term", model.__name__):
            fields = [
                e for e in model._meta.fields if isinstance(e, CharField | TextField | JSONField)
            ]
            names = [field.name for field in fields if field.name != "imported"]
            for row in model._default_manager.values_list(*names) if names else []:
                yield from (str(value).replace("\\n", " ") for value in row)


def _share(name: str, parts: list[Part], stored: str, report: str) -> Share:
    kept = Counter(words_of(stored))
    seen: set[tuple[str, ...]] = set()
    total = reported = 0
    lost = Counter[str]()
    for part in parts:
        # A package may hold a text twice, in two dialects.
        passages = {tuple(words_of(text)) for text in part.texts} - seen
        seen |= passages
        words = Counter(word for passage in passages for word in passage)
        missing = words - kept
        total += words.total()
        if any(name in report for name in part.names):
            reported += missing.total()
        else:
            lost += missing
    return Share(name, total, reported, lost)


def _parts(file: Path, name: str) -> Iterator[Part]:
    skipped = [f"{name} was skipped"]
    if file.suffix in (".imscc", ".mbz"):
        for member, content in _members(file):
            if member.endswith((".html", ".xml", ".qti")):
                yield from _marked_up(member, content, skipped)
    elif is_zipfile(file):
        for member, content in _members(file):
            if _OFFICE_PART.fullmatch(member):
                notes = ["speaker’s notes"] * ("notesSlide" in member)
                yield Part(skipped + notes, list(_paragraphs(ElementTree.fromstring(content))))
    elif file.suffix == ".xml":
        yield from _marked_up(name, file.read_bytes(), skipped)
    else:
        yield Part(skipped, [_text(file)])


def _text(file: Path) -> str:
    if file.suffix == ".pdf":
        try:
            return re.sub(r"-\n(?=[a-z])", "", extract_text(file))
        except PDFPasswordIncorrect:
            return ""
    text = decode(file.read_bytes()).replace("\r\n", "\n")
    if file.suffix == ".ics":
        events = " ".join(re.findall(r"(?s)BEGIN:VEVENT.*?(?:END:VEVENT|BEGIN:VALARM)", text))
        fields = r"(?m)^(?:SUMMARY|DESCRIPTION|LOCATION)[^:]*:(.*)"
        return "\n".join(set(re.findall(fields, events.replace("\n ", "")))).replace("\\n", " ")
    text = re.sub(_SYNTAX.get(file.suffix, r"\A"), " ", text)
    if file.suffix == ".vtt":
        return "\n".join(dict.fromkeys(" ".join(line.split()) for line in text.split("\n")))
    return _html_text(MarkdownIt().enable("table").render(text)) if file.suffix == ".md" else text


def _members(file: Path) -> Iterator[tuple[str, bytes]]:
    if is_zipfile(file):
        with ZipFile(file) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())
        return
    with tarfile.open(file) as tar:
        for member in tar:
            if content := tar.extractfile(member):
                yield member.name, content.read()


def _paragraphs(root: Any) -> Iterator[str]:
    for paragraph in [*root.iterfind(".//{*}p"), *root.iterfind(".//{*}si")]:
        pieces = (e for e in paragraph.iter() if e.tag.endswith(("}t", "}br", "}tab")))
        yield "".join(piece.text or " " for piece in pieces)


def _marked_up(name: str, content: bytes, skipped: list[str]) -> Iterator[Part]:
    if name.endswith(".html"):
        yield Part([*skipped, name], [_html_text(decode(content))])
        return
    root = ElementTree.fromstring(content)
    questions = [*root.iterfind(".//{*}question"), *root.iterfind(".//{*}item[{*}presentation]")]
    for node in [*questions, root]:
        titles = [
            node.get("title"),
            *map(node.findtext, ("name", "name/text", "*/name", "{*}title")),
        ]
        texts = list(_contents(node))
        # The report names a question by its title, or by its first words.
        starts = (title.strip()[:30] for title in [*titles, *texts[:1]] if title and title.strip())
        yield Part(skipped + [f"“{start}" for start in starts], texts)


def _contents(node: Any) -> Iterator[str]:
    for child in node:
        name = child.tag.rpartition("}")[2]
        if name in _CONTENT and child.text and "$@NULL@$" not in child.text:
            yield _html_text(child.text)
        if name not in _NOT_CONTENT:
            yield from _contents(child)


def _html_text(html: str) -> str:
    soup = BeautifulSoup(html, "html.parser")
    for tag in soup(["br", "div", "li", "p", "td", "th", "title", "h1", "h2", "h3"]):
        tag.insert_before(" ")
        tag.insert_after(" ")
    return soup.get_text()
