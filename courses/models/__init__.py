from courses.models.cohort import Cohort, Enrolment
from courses.models.course import Course, ExtractionMode, Module, Role
from courses.models.index import Passage, Posting, Sentence, Word
from courses.models.lesson import Lesson, LessonImage, LessonVersion, PageKind
from courses.models.mail import Mail
from courses.models.mentoring import Slot
from courses.models.notices import Announcement, GlossaryEntry
from courses.models.progress import LessonProgress, ModuleProgress
from courses.models.quiz import Attempt, Quiz
from courses.models.school import School
from courses.models.user import OPS_GROUP, ApiToken, User

__all__ = [
    "OPS_GROUP",
    "Announcement",
    "ApiToken",
    "Attempt",
    "Cohort",
    "Course",
    "Enrolment",
    "ExtractionMode",
    "GlossaryEntry",
    "Lesson",
    "LessonImage",
    "LessonProgress",
    "LessonVersion",
    "Mail",
    "Module",
    "ModuleProgress",
    "PageKind",
    "Passage",
    "Posting",
    "Quiz",
    "Role",
    "School",
    "Sentence",
    "Slot",
    "User",
    "Word",
]
