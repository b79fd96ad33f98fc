from django import template

from budgets.controls.proposals import grounds_of, open_proposals

register = template.Library()
register.simple_tag(open_proposals)
register.filter("grounds", grounds_of)
