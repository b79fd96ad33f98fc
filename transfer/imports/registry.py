"""The files of a course folder that aren't lessons. Each kind registers how it is stored."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from courses.models import Cohort, Course
from formats.base.tree import FileTree
from transfer.imports.assets import AssetStore
from transfer.imports.edits import EditMerger


@dataclass(frozen=True)
class PartContext:
    course: Course
    tree: FileTree
    # The part's own files. It may be empty, which in a whole folder means that they are gone.
    files: list[Path]
    is_whole: bool
    # A line added to `edits.notes` is printed in the import's report.
    edits: EditMerger
    assets: AssetStore
    # The cohort that was named for the schedule, if any.
    cohort: Cohort | None = None
    # By a quiz's key, the module whose module.yml claims it from another folder.
    moved: Mapping[str, str] = field(default_factory=dict)
    # The keys of what is not gone though no file has it: it is unreadable, or another import's.
    unreadable: Collection[str] = ()
    # The import has one file and no other, so there is no rest to go on with.
    is_alone: bool = False
    # All of it will be rolled back, so work that no report shows can be left out.
    is_trial: bool = False


@dataclass(frozen=True)
class Part:
    # Given a path inside the folder, in lower case.
    claims: Callable[[PurePosixPath], bool]
    # Runs after the lessons, in the same transaction. `ImportRefused` undoes the whole import.
    store: Callable[[PartContext], None]
    # Whether its file makes a module of a folder that has no lesson.
    makes_module: bool = False
    # Looks into a file that no part claims by its name.
    holds: Callable[[Path], bool] | None = None


PARTS: list[Part] = []


def register_part(
    claims: Callable[[PurePosixPath], bool],
    store: Callable[[PartContext], None],
    makes_module: bool = False,
    holds: Callable[[Path], bool] | None = None,
) -> None:
    PARTS.append(Part(claims, store, makes_module, holds))


def part_for(name: str, file: Path | None = None) -> Part | None:
    """Find the part that claims a file by its name or, if `file` is given, by its content."""
    by_name = (part for part in PARTS if part.claims(PurePosixPath(name.lower())))
    by_content = (part for part in PARTS if file and part.holds and part.holds(file))
    return next(by_name, None) or next(by_content, None)


def makes_module(name: str, file: Path) -> bool:
    part = part_for(name, file)
    return part is not None and part.makes_module
