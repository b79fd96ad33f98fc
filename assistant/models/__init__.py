from assistant.models.judgements import Judgement
from assistant.models.proposals import Action, Proposal, ProposalState
from assistant.models.questions import MentorQuestion, MentorReply
from assistant.models.readings import ConversationReading

__all__ = [
    "Action",
    "ConversationReading",
    "Judgement",
    "MentorQuestion",
    "MentorReply",
    "Proposal",
    "ProposalState",
]
