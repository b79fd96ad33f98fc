"""`{{ text|markdown }}`, and `{{ text|choice }}` for what may be only a word or a sign."""

from django import template

from courses.quizzes import markdown

register = template.Library()
register.filter("markdown", markdown.render_text)
register.filter("choice", markdown.render_choice)
