"""Read a roster table."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from formats.base import values
from formats.base.errors import ImportRefused
from formats.tables.reader import Column, Row, read_table

MAX_PEOPLE = 2000

EMAIL = Column(
    "email, surel, email address, alamat email, alamat surel, email peserta, email siswa, "
    "student email, mail, pos el, gmail",
    required=True,
)
NAME = Column(
    "name, nama, full name, nama lengkap, nama peserta, nama siswa, nama murid, nama mahasiswa, "
    "nama lengkap peserta, nama lengkap siswa, student name, participant name, display name, "
    "peserta, siswa, student, participant",
    starts="nama lengkap, full name, nama dan, nama beserta, nama sesuai",
)
FIRST_NAME = Column("first name, nama depan, given name, nama awal, nama pertama")
LAST_NAME = Column("last name, nama belakang, surname, family name, nama akhir, nama keluarga")
ROLE = Column("role, peran, peranan, sebagai, user role, peran pengguna")

_ROLES = {
    word: role
    for role, words in {
        "student": "student siswa siswi peserta murid mahasiswa pelajar participant learner",
        "mentor": "mentor pengajar guru dosen tutor instruktur fasilitator "
        "teacher instructor coach",
        "editor": "editor penyunting",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True)
class RosterRow:
    row: int
    email: str
    name: str
    # Empty if the file doesn't say.
    role: str


def read_roster(content: bytes) -> tuple[list[RosterRow], list[str]]:
    """The people, and notes on what was left out."""
    table = read_table(content, [EMAIL, NAME, FIRST_NAME, LAST_NAME, ROLE])
    if len(table.rows) > MAX_PEOPLE:
        raise ImportRefused(_("The roster has more than %(count)d rows.") % {"count": MAX_PEOPLE})
    seen: dict[tuple[str, str], RosterRow] = {}

    def parse_row(row: Row) -> RosterRow | None:
        if (person := _person(row)) is None:
            return None
        if (first := seen.setdefault((person.email, person.role or "student"), person)) is person:
            return person
        rows = {"row": row.number, "first": first.row}
        if person.name and values.plain(person.name) != values.plain(first.name):
            row.refuse(EMAIL, _("Row %(first)d has this address with another name.") % rows)
        else:
            table.notes.append(_("Row %(row)d repeats row %(first)d.") % rows)
        return None

    return table.parse(parse_row), table.notes


def _person(row: Row) -> RosterRow | None:
    email = row.read(EMAIL, values.email)
    parts = [NAME] if row[NAME] else [FIRST_NAME, LAST_NAME]
    longest = 150 if row[NAME] else 74
    names = [row.read(column, lambda text: values.line(text, longest)) for column in parts]
    # A search for Ma'ruf must find the name when Word has curled its apostrophe.
    name = " ".join(filter(None, names)).replace("’", "'")
    role = row.read(ROLE, _role) or ""
    return RosterRow(row.number, email, name, role) if email else None


def _role(text: str) -> str:
    if role := _ROLES.get(values.keyword(text).removesuffix(" didik")):
        return role
    raise values.BadValue(_("Write student, mentor or editor."))
