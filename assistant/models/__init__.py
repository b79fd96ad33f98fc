from assistant.models.proposals import Action, Proposal, ProposalState
from assistant.models.questions import MentorQuestion, MentorReply

__all__ = ["Action", "MentorQuestion", "MentorReply", "Proposal", "ProposalState"]
