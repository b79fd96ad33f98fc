from django import template

from budgets.amounts import format_rupiah
from budgets.figures.display import number, percent

register = template.Library()
register.filter("rupiah", format_rupiah)
register.filter("number", number)
register.filter("percent", percent)
