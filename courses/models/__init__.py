from courses.models.course import Course, Enrolment, ExtractionMode, Module, Role
from courses.models.index import Passage, Posting, Sentence, Word
from courses.models.lesson import Lesson, LessonImage, LessonVersion
from courses.models.user import OPS_GROUP, ApiToken, User

__all__ = [
    "OPS_GROUP",
    "ApiToken",
    "Course",
    "Enrolment",
    "ExtractionMode",
    "Lesson",
    "LessonImage",
    "LessonVersion",
    "Module",
    "Passage",
    "Posting",
    "Role",
    "Sentence",
    "User",
    "Word",
]
