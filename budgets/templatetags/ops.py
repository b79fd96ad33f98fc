from django import template

from budgets.amounts import shown_rupiah
from budgets.figures.shown import number

register = template.Library()
register.filter("rupiah", shown_rupiah)
register.filter("number", number)
