from budgets.fallbacks.publication import publish
from budgets.models import FallbackTemplate


def make_template(course, body="Jawaban tim.", tool="search_modules", published=True, **fields):
    fields.setdefault("title", body[:40])
    template = FallbackTemplate.objects.create(course=course, body=body, tool=tool, **fields)
    if published:
        publish(template)
    return template
