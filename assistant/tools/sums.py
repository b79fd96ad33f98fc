"""The tutor's calculator."""

from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.tools.registry import Text, ToolContext, tool
from budgets.api import BadToolCall
from text.sums.arithmetic import NUMBER, BadSum, parse_expression, read_amount


# Never cached: "1.250" and "1,250" have one canonical form.
@tool(Agent.TUTOR, gettext_lazy("Work out a sum"), lambda asker: "", cacheable=False)
def calculate(call: ToolContext, expression: Text) -> ToolOutput:
    """Do any sum here, never in your head: + - * / ^ ( ) sqrt. Reads 500rb, 1,8jt, 15%."""
    language, message = call.asker.language, call.asker.turn.message
    typed = set(NUMBER.findall(message))
    try:
        parsed = parse_expression(expression.rstrip("=? "))
        # A number that the model wrote itself may be in either notation.
        amounts = [
            read_amount(operand, language if typed.issuperset(NUMBER.findall(operand)) else "")
            for operand in parsed.operands
        ]
        as_percent = len(amounts) > 1 and parsed.write(parsed.operands).endswith("× 100%")
        return ToolOutput(parsed.working(amounts, language, as_percent), is_sum=True)
    except BadSum as error:
        raise BadToolCall(str(error)) from None
