from budgets.models.alerts import Alert, WebhookCall
from budgets.models.attempts import ToolAttempt, ToolOutcome
from budgets.models.backups import Backup
from budgets.models.changes import (
    Calibration,
    CompletionWatch,
    Origin,
    ProposalState,
    Setting,
    SettingChange,
    SettingProposal,
    WatchVerdict,
)
from budgets.models.controls import CohortBudget, CourseBudget, Phase, SiteBudget, ToolBudget
from budgets.models.handoffs import HandoffMetric
from budgets.models.ledger import LedgerEntry, Scope, Tally
from budgets.models.metrics import CallOutcome, InferenceMetric, Purpose
from budgets.models.providers import Circuit, Duty, LearntOptions, Provider, ProviderModel
from budgets.models.refusals import CapRefusal
from budgets.models.reuse import ReusedAnswer
from budgets.models.rollups import DailySums, StaleDay
from budgets.models.templates import (
    FallbackTemplate,
    TemplateDraft,
    TemplateUse,
    TemplateVersion,
    Wording,
)
from budgets.models.turns import Cause, TurnMetric
