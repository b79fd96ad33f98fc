"""Find the lesson that a question names, without going through all of them for each question."""

from collections import defaultdict
from functools import cached_property
from pathlib import PurePosixPath

from courses.models import Course


class LessonNames:
    def __init__(self, course: Course) -> None:
        self.course = course

    def find(self, written: str, quiz_key: str) -> int | None:
        """Find a lesson's id by key, path from the quiz's folder, end of a key, or else title."""
        name = written.casefold().replace("\\", "/")
        name = name.removesuffix(".md").removesuffix(".markdown").lstrip("./")
        for lookup in (
            ("exact", written.removeprefix("/") if "/" in written else ""),
            ("key", str(PurePosixPath(quiz_key.casefold()).parent / name)),
            ("key", name),
            ("end", name),
            ("title", written.casefold()),
        ):
            if len(found := self._index.get(lookup, [])) == 1:
                return found[0]
        return None

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[int]]:
        index = defaultdict(list)
        for pk, key, title in self.course.lessons.values_list("pk", "key", "title"):
            parts = key.casefold().split("/")
            ends = [("end", "/".join(parts[n:])) for n in range(1, len(parts))]
            whole = [("exact", key), ("key", key.casefold()), ("title", title.casefold())]
            for lookup in whole + ends:
                index[lookup].append(pk)
        return index
