"""The curriculum team's admin. An editor sees only their own courses."""

from importlib import import_module

for _name in (
    "admin.assignments",
    "admin.courses",
    "admin.glossary",
    "admin.lessons",
    "admin.routes",
    "admin.school",
    "certificates.admin",
    "faq.admin",
    "people.admin",
    "quizzes.admin.questions",
    "quizzes.admin.quizzes",
):
    import_module(f"courses.{_name}")
