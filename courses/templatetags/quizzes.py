"""`{{ text|markdown }}`, and `{{ text|choice }}` for what may be only a word or a sign."""

from django import template

from courses.quizzes import rendering

register = template.Library()
register.filter("markdown", rendering.render_text)
register.filter("choice", rendering.render_choice)
