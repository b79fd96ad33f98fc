"""What the packages above use of this one."""

from budgets.amounts import format_rupiah
from budgets.erasure import forget_cache_keys, forget_payer, forget_questions
from budgets.fallbacks.placeholders import fill as fill_template
from budgets.fallbacks.publication import validate_body as validate_template
from budgets.fallbacks.selection import TemplateContext, published_templates
from budgets.fallbacks.selection import choose as choose_template
from budgets.fallbacks.trial import TrialHooks, register_trial_hooks
from budgets.fallbacks.uses import rate_template_use, record_template_use
from budgets.figures.health import register_summary_wait
from budgets.figures.rollups import mark_stale
from budgets.figures.simulated import remove_simulated
from budgets.figures.targets import CITATION_FLOOR
from budgets.gateway.calls import complete, stream
from budgets.gateway.contact_details import ContactMasker
from budgets.gateway.messages import (
    AnswerTruncated,
    BudgetReached,
    Message,
    ModelUnavailable,
    PictureRefused,
    Request,
    StartOver,
    ToolCall,
    ToolSpec,
)
from budgets.gateway.names import NameMasker
from budgets.gateway.pictures import Picture
from budgets.gateway.recipients import Recipient, recipients
from budgets.gateway.routes import (
    SIMULATED_MODEL,
    can_call,
    context_window,
    has_model,
    model_signature,
    simulating,
)
from budgets.gateway.sight import PictureObstacle, learn_sight, picture_obstacle
from budgets.gateway.transport import load_sdk
from budgets.metrics import CallContext, Spent, record_free_answer, spent_on
from budgets.models import Purpose
from budgets.preparing import estimate_preparing, spent_on_preparing, times_charged
from budgets.replay.guard import BadToolCall, ReplayGuard, ToolRequest
from budgets.replay.limits import ROUNDS_PER_TURN, KnownTool, register_tool, tool_choices
from budgets.reuse import (
    claim_answer,
    find_answer,
    forget_answer,
    is_claimed,
    release_claims,
    reuse_key,
    store_answer,
)
from budgets.turns import (
    FinishedTurn,
    record_citation_quality,
    record_rating,
    record_similarity,
    record_turn,
)
