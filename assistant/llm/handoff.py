"""Pass a conversation from one agent to another."""

from assistant.core.agents import Agent
from assistant.core.context import TurnContext
from assistant.core.state import Handoff
from memory.api import commit_step, load_state, steps


def hand_over(context: TurnContext, receiver: Agent, is_routed: bool = False) -> None:
    """Make `receiver` the active agent. Routing a message to another agent is a handoff too."""
    turn, memory = context.turn, load_state(context.turn.conversation)
    sender = Agent(memory.agent or Agent.TUTOR) if is_routed else context.state.agent
    handover = None
    if sender is not receiver:
        # An agent that only passes this message on leaves nothing unfinished.
        earlier = () if context.state.handover else context.history.exchanges
        left_at = next((exchange.number for exchange in earlier), 0)
        commit_step(turn.conversation, steps.HandoffStep(turn.number, sender, receiver, left_at))
        handover = Handoff(sender, is_routed, memory)
    context.state.switch_agent(receiver, handover)
