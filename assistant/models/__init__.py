from assistant.models.curriculum import GroupedQuestion, QuestionGroup, Setback, curated_by
from assistant.models.erasures import Erasure
from assistant.models.judgements import Judgement
from assistant.models.practice import PracticeQuestion, Side
from assistant.models.preparation import (
    Obstacle,
    Preparation,
    PreparedLesson,
    PreparedReply,
    ReplyState,
)
from assistant.models.proposals import Action, Proposal, ProposalState
from assistant.models.questions import MentorQuestion, MentorReply
from assistant.models.readings import ConversationReading
from assistant.models.voice import CourseVoice
