from assistant.models.proposals import Action, Proposal, ProposalState

__all__ = ["Action", "Proposal", "ProposalState"]
