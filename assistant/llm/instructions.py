"""The system prompt. It is the same for a course's students, for providers' prefix caches."""

from functools import cache
from importlib.resources import files

from assistant.core.agents import Agent
from assistant.core.student import StudentContext
from courses.search.material import assignments_in, language_of_lessons, titles_in
from memory.api import json_quote, shorten

# With more lessons than this, the model is given the modules' titles.
MOST_TITLES = 30
TITLES_TOKENS = 300

LANGUAGES = {"id": "Indonesian", "en": "English"}


def system_prompt(agent: Agent, asker: StudentContext) -> str:
    return f"{base_instructions(agent, asker)}\n{_about_the_course(asker)}"


def base_instructions(agent: Agent, asker: StudentContext) -> str:
    course = asker.course
    own_words = "own_words" if course.allows_own_words else "no_own_words"
    names = [agent.value, "shared", own_words, *["hints_first"] * course.hints_first]
    return "\n".join([*map(prompt_text, names), asker.voice.prompt_lines])


@cache
def prompt_text(name: str) -> str:
    return (files("assistant.llm") / "prompts" / f"{name}.txt").read_text("utf-8").strip()


def course_language(asker: StudentContext) -> str:
    return LANGUAGES[language_of_lessons(asker.index.material) or asker.course.language]


def _about_the_course(asker: StudentContext) -> str:
    material = asker.index.material
    lessons, modules = titles_in(material)
    titles = lessons if len(lessons) <= MOST_TITLES or len(modules) < 2 else modules
    contents = shorten(f"{asker.course.title}: {'; '.join(titles)}", TITLES_TOKENS)
    about = f"The course is written in {course_language(asker)}. It holds {json_quote(contents)}"
    if not (assignments := shorten("; ".join(assignments_in(material)), TITLES_TOKENS)):
        return about
    return f"{about}\n{prompt_text('assignments')} {json_quote(assignments)}"
