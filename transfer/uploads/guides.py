"""What the import page says of each kind of single file, with an example."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from courses.models import UploadKind


class Guide(NamedTuple):
    advice: Any
    example: Any


GUIDES = {
    UploadKind.QUIZ: Guide(
        _(
            "Questions in GIFT, Aiken, Moodle XML or QTI 1.2, which may be zipped. "
            "A file with the name of an earlier one updates that quiz."
        ),
        _("What does CPC charge for? {=A click ~A view ~A purchase}"),
    ),
    UploadKind.ROSTER: Guide(
        _(
            "A CSV or Excel table with the columns name, email and, if you like, role: student, "
            "mentor or editor. People who are not in the file stay enrolled."
        ),
        _(
            "name,email,role\n"
            "Example Student,student@example.com,student\n"
            "Example Mentor,mentor@example.com,mentor"
        ),
    ),
    UploadKind.SCHEDULE: Guide(
        _(
            "A CSV or Excel table, or a calendar (.ics) from Google Calendar or Outlook. "
            "A row with no capacity is a live class for the whole cohort."
        ),
        _(
            "title,mentor,date,start,end,capacity\n"
            "Mentoring,mentor@example.com,15 May 2027,14:30,15:30,5\n"
            "Live class,Example Mentor,17 May 2027,19:00 WITA,20:30,"
        ),
    ),
    UploadKind.GLOSSARY: Guide(
        _(
            "A CSV or Excel table with the columns term and definition. "
            "Terms that are not in the file stay in the glossary."
        ),
        _("term,definition\nCPC,The average cost of one click on an ad."),
    ),
    UploadKind.FAQ: Guide(
        _(
            "A CSV or Excel table with the columns question, answer and, if you like, wordings. "
            "Questions that are not in the file keep their answers."
        ),
        _("question,answer\nWhen do I get my certificate?,A week after the last quiz."),
    ),
}
