"""Read GIFT that is written on the spot."""

from content.markup.parser import parse
from courses.models import Course
from formats.quiz_reader import read_quiz_bytes
from formats.quizzes.quiz_file import QuizFile, QuizLocale


def read(source, language="id"):
    content = source.encode() if isinstance(source, str) else source
    return read_quiz(content, Course(language=language))


def contents(source):
    return [each.content for each in read(source).questions]


def only(source):
    [content] = contents(source)
    return content


def key(content):
    return {each.text: each.credit for each in content.answers}


def shown(markdown):
    """The text that a reader sees, with any formatting named in angle brackets."""
    pieces = [piece for token in parse(markdown) for piece in token.children or []]
    marks = {"hardbreak": "\n", "link_open": "", "link_close": ""}
    return "".join(
        each.content if each.type == "text" else marks.get(each.type, f"<{each.type}>")
        for each in pieces
    )


def read_quiz(content: bytes, course: Course) -> QuizFile:
    """Parse a quiz in the course's language and zone. Raises `UnreadableFile`."""
    return read_quiz_bytes(content, QuizLocale(course.language, course.zone))
