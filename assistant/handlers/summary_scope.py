"""Which lesson or module a request for a summary means."""

from dataclasses import dataclass

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.tools.studies import why_locked
from assistant.understand.intents.features import themes_in
from assistant.understand.titles import MODULE, match_title, module_named, ordinal
from courses.outline import LessonEntry
from courses.progress.overview import ModuleOverview
from text.terms import is_stopword, split_words, stem, terms

# The themes of the words that a plain request is made of.
_REQUEST = frozenset({"summary", "unit", "write"})


@dataclass(frozen=True)
class Scope:
    title: str
    lessons: list[LessonEntry]
    # Why it has no lesson that is open.
    obstacle: str = ""


def named_scope(context: TurnContext, message: Message) -> Scope | None:
    """The lesson or module that the message means. None for the conversation or a topic."""
    text, modules = message.question.text, context.asker.overview().modules
    lessons = {entry.id: entry for m in modules for entry in m.entry.lessons if entry.is_readable}
    cited = [c.quote.lesson_id for c in message.previous.cited] if message.previous else []
    in_use = (lessons[pk] for pk in [context.turn.open_lesson_id, *cited] if pk in lessons)
    current, words = next(in_use, None), split_words(text)
    if any(word.removesuffix("nya").rstrip("0123456789") in MODULE.split("|") for word in words):
        holding = (module for module in modules if current in module.entry.lessons)
        module = module_named(modules, text) or next(holding, None)
        return _module_scope(module) if module else None
    means_a_page = "unit" in themes_in(text)
    if message.thread and message.question.follows > 0.5 and not means_a_page:
        return None
    subject = " ".join(_topic_words(text))
    lesson = match_title(list(lessons.values()), lambda entry: entry.title, subject)
    if current and (not subject or (means_a_page and (not lesson or {"ini", "this"} & {*words}))):
        lesson = current
    if lesson:
        return Scope(lesson.title, [lesson])
    module = module_named(modules, subject)
    return _module_scope(module) if module else None


def is_plain_request(message: Message, scope: Scope) -> bool:
    """Whether it holds nothing of the student's own, so that its reply is fit for the class."""
    titled = set(terms(scope.title))
    rest = [word for word in _topic_words(message.question.text) if stem(word) not in titled]
    is_all_read = len("".join(split_words(message.text))) == sum(map(str.isalnum, message.text))
    return is_all_read and all(ordinal(word) is not None for word in rest)


def names_a_topic(message: Message) -> bool:
    return bool(_topic_words(message.question.text))


def _topic_words(text: str) -> list[str]:
    words = (word for word in split_words(text) if not is_stopword(word))
    return [word for word in words if _REQUEST.isdisjoint(themes_in(word))]


def _module_scope(module: ModuleOverview) -> Scope:
    lessons = [lesson for lesson in module.entry.lessons if lesson.is_readable]
    return Scope(module.entry.title, lessons, why_locked(module))
