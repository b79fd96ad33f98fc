from enum import StrEnum, auto


class Intent(StrEnum):
    """What a student's message asks for."""

    QUESTION = auto()  # about the subject, and anything unsure
    SCHEDULE = auto()  # the next mentoring or live class, its link or recording, free slots
    MY_BOOKINGS = auto()
    BOOK = auto()
    CANCEL_BOOKING = auto()
    MOVE_BOOKING = auto()
    QUIZZES = auto()  # scores, deadlines, attempts left, what is due
    QUIZ_REVIEW = auto()  # why an answer was wrong
    QUIZ_ANSWERS = auto()  # asks to be given a quiz's answers
    ASSIGNMENT = auto()  # its deadline, rubric, status, mark or feedback
    COACHING = auto()  # wants their draft of an assignment checked
    DO_MY_WORK = auto()  # wants an assignment written
    REVISE = auto()  # what to review
    PRACTICE = auto()
    DUE_REVIEW = auto()  # wants the cards and missed questions that are due
    PROGRESS = auto()  # how far, what next, why a module is locked
    OUTLINE = auto()  # what a module or the course holds
    NEWS = auto()  # whether anything has been announced
    SUMMARY = auto()
    SIMPLIFY = auto()
    APPLY = auto()  # an example or advice for their own business or project
    FEEDBACK = auto()  # on their own text
    DRAFT = auto()
    CALCULATE = auto()  # with their own figures
    SCREENSHOT = auto()
    DISCOURAGED = auto()
    DISTRESS = auto()  # self-harm or a crisis
    BOT = auto()  # "are you a bot?"
    HUMAN = auto()  # wants the admin, or a contact
    ASK_MENTOR = auto()
    CERTIFICATE = auto()  # where their own is, or what is left to get it
    ADMIN = auto()  # payment, rules about certificates, transfer to another cohort, account
    PRIVACY = auto()  # who reads their chats, how long they are kept, their data
    RECALL = auto()  # what the assistant remembers of them
    FORGET = auto()  # asks the assistant to forget something, or everything
    STATEMENT = auto()  # tells something about themself and asks nothing
    HELP = auto()  # the site, a quiz or a video doesn't work for them
    OPENER = auto()  # announces a question, and doesn't ask it yet

    @property
    def for_rules(self) -> "Intent":
        """The broader intent by which staff rules refer to this one."""
        return _BROADER.get(self, self)


# About the student, and not about the course. Editors are never shown such a message.
PRIVATE = (
    *(Intent.DISTRESS, Intent.DISCOURAGED, Intent.STATEMENT, Intent.RECALL, Intent.FORGET),
    *(Intent.ASSIGNMENT, Intent.COACHING, Intent.DO_MY_WORK),
)

_BROADER = {
    Intent.ASSIGNMENT: Intent.QUIZZES,
    Intent.COACHING: Intent.FEEDBACK,
    Intent.DO_MY_WORK: Intent.DRAFT,
    Intent.DUE_REVIEW: Intent.PRACTICE,
    Intent.MOVE_BOOKING: Intent.BOOK,
    Intent.FORGET: Intent.PRIVACY,
    Intent.CERTIFICATE: Intent.ADMIN,
    Intent.HELP: Intent.ADMIN,
    Intent.OPENER: Intent.QUESTION,
}
