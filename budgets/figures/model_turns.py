"""What the model did in the turns that reached it."""

from dataclasses import dataclass
from decimal import Decimal

from budgets.figures.costs import mean_cost
from budgets.figures.sums import Sums, from_units, ratio


@dataclass(frozen=True)
class ModelTurns:
    # Those in which a model replied, with text or with a tool call.
    turns: int
    searched_again: int
    searched_again_share: float | None
    # Of those that searched again.
    then_declined: int
    then_declined_share: float | None
    cited_answers: int
    cost_per_cited_answer_idr: Decimal | None


def model_turns(sums: Sums) -> ModelTurns:
    measures = ("model_turns", "second_searches", "then_declined", "cited_answers")
    turns, searched, declined, cited = map(sums.total, measures)
    return ModelTurns(
        turns=turns,
        searched_again=searched,
        searched_again_share=ratio(searched, turns),
        then_declined=declined,
        then_declined_share=ratio(declined, searched),
        cited_answers=cited,
        cost_per_cited_answer_idr=mean_cost(from_units(sums.total("cited_cost_idr")), cited),
    )
