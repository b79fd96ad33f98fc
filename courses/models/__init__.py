from courses.models.assignment import Assignment, AssignmentExtension, Deadlines
from courses.models.attempt import Attempt, Extension, MarkAction, MarkChange, VoidReason
from courses.models.cards import CardState, PracticeCard
from courses.models.certificate import Certificate
from courses.models.choices import Role
from courses.models.cohort import Cohort, Enrolment
from courses.models.course import Course, ExtractionMode, Module
from courses.models.draft import SavedDraft
from courses.models.faq import VerifiedAnswer
from courses.models.index import Passage, Posting, Sentence, Word
from courses.models.invitation import Invitation, JoinLink
from courses.models.journal import Change, JournalEntry
from courses.models.lesson import Attachment, Lesson, LessonImage, LessonVersion, PageKind
from courses.models.likely_questions import LikelyQuestion, QuestionOrigin
from courses.models.mail import Mail
from courses.models.mentoring import Booking, Slot
from courses.models.notices import Announcement, GlossaryEntry
from courses.models.notification import Notification
from courses.models.progress import CourseCompletion, LessonProgress, ModuleProgress, Requirement
from courses.models.quiz import Question, Quiz, QuizImage
from courses.models.review import ReviewItem, Subject
from courses.models.school import School
from courses.models.submission import (
    AssignmentAction,
    AssignmentChange,
    Mark,
    Submission,
    SubmissionFile,
)
from courses.models.upload import Upload, UploadKind, UploadState
from courses.models.user import OPS_GROUP, ApiToken, User
