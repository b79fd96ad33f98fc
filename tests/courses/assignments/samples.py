from decimal import Decimal
from io import BytesIO

from content.rubrics import Criterion, Level, Rubric
from courses.assignments import drafts
from courses.assignments.uploads import check_file
from courses.models import Assignment
from courses.publication import publish

PDF = b"%PDF-1.4\n1 0 obj<<>>endobj\n%%EOF\n"
NOTES = "Kuncinya: anggaran sama dengan CPA kali target."


def criterion(name, *levels):
    return Criterion(name, tuple(Level(Decimal(points), text) for points, text in levels))


RUBRIC = Rubric(
    (
        criterion("Anggaran", (0, "Tidak ada"), (10, "Ditebak"), (20, "Dihitung dari target CPA")),
        criterion("Audiens", (0, "Semua orang"), (5, "Satu kelompok, dengan alasannya")),
    )
)


def make_assignment(course, rubric=RUBRIC, **fields):
    assignment = Assignment.objects.create(
        course=course,
        module=course.modules.first(),
        key="rencana",
        position=99,
        title="Rencana iklan",
        body="Susun rencana iklan tujuh hari untuk usahamu.",
        mentor_notes=NOTES,
        criteria=rubric.as_json(),
        **fields,
    )
    publish(assignment)
    return assignment


def hand_in(student, assignment, text="Anggaran 50 ribu sehari.", files=()):
    """Each file is text that holds its own name."""
    version = drafts.open_draft(student, assignment).version
    draft = drafts.save_draft(student, assignment, text, [], version)
    for name in files:
        drafts.add_file(student, assignment, check_file(BytesIO(name.encode()), name))
    return drafts.hand_in(student, assignment, draft.version)
