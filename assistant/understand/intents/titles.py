"""What staff are shown for each kind of message."""

from django.utils.translation import gettext_lazy as _

from assistant.core.intents import Intent

TITLES = {
    Intent.QUESTION: _("A question about the material"),
    Intent.SCHEDULE: _("The schedule, a link or a recording"),
    Intent.MY_BOOKINGS: _("Their bookings"),
    Intent.BOOK: _("Booking a session"),
    Intent.CANCEL_BOOKING: _("Cancelling a booking"),
    Intent.QUIZZES: _("Scores, deadlines and attempts left"),
    Intent.QUIZ_REVIEW: _("Why an answer was wrong"),
    Intent.QUIZ_ANSWERS: _("Asking for a quiz’s answers"),
    Intent.REVISE: _("What to read again"),
    Intent.PRACTICE: _("Asking for practice"),
    Intent.PROGRESS: _("Their progress"),
    Intent.OUTLINE: _("What the course holds"),
    Intent.NEWS: _("Announcements"),
    Intent.SUMMARY: _("Asking for a summary"),
    Intent.SIMPLIFY: _("Asking for simpler words"),
    Intent.APPLY: _("Advice for their own business"),
    Intent.FEEDBACK: _("Feedback on their own text"),
    Intent.DRAFT: _("Asking Pandu to write something"),
    Intent.CALCULATE: _("A sum with their own figures"),
    Intent.SCREENSHOT: _("A picture or screenshot"),
    Intent.DISCOURAGED: _("Feeling discouraged"),
    Intent.DISTRESS: _("Self-harm or a crisis"),
    Intent.BOT: _("Asking whether Pandu is a bot"),
    Intent.HUMAN: _("Asking for a person or a contact"),
    Intent.ASK_MENTOR: _("A question for a mentor"),
    Intent.ADMIN: _("Payment, certificate or account"),
    Intent.PRIVACY: _("Privacy"),
    Intent.RECALL: _("What Pandu remembers of them"),
    Intent.STATEMENT: _("Telling about themselves"),
    Intent.MOVE_BOOKING: _("Moving a booking"),
    Intent.FORGET: _("Asking Pandu to forget"),
    Intent.HELP: _("Trouble with the site"),
    Intent.OPENER: _("An opener with no question"),
}
