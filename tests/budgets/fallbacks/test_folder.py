"""`fallbacks/` in the course folder."""

import json

import pytest

from budgets.fallbacks.files import read_template
from budgets.fallbacks.selection import published_templates
from budgets.models import FallbackTemplate
from courses.models import Course, Module
from courses.search.question_match import best_match
from formats.base.errors import ImportRefused
from pandu.demo.seed import COURSE_FOLDER
from tests.budgets.fallbacks.samples import make_template
from tests.courses.folders import front, write
from tests.paths import CHECKOUT
from transfer.imports.pipeline import import_course

FILE = "fallbacks/jadwal.md"
TOOL = "tool: mentoring_schedule"


@pytest.fixture
def load(db, tmp_path):
    write(tmp_path, {"01-dasar/a.md": "Kopi diseduh.", FILE: front(TOOL, "Satu.")})

    def run(files=None, path="", **options):
        return import_course(write(tmp_path, files or {}) / path, "kopi", **options)

    return run


@pytest.fixture
def read(tmp_path):
    modules = [Module(pk=1, key="01-dasar", title="Dasar Seduh"), Module(pk=2, key="02-susu")]
    return lambda text: read_template(FILE, write(tmp_path, {FILE: text}) / FILE, modules)


def served():
    return [each.wording.body for each in published_templates(Course.objects.get())]


def test_a_file_is_a_published_template_and_no_lesson(load):
    settings = f"{TOOL}\nmodule: 01-dasar\nlanguage: id\nquestions:\n- Kapan?\n- Di mana, ya?"
    course = load({FILE: front(settings, "Halo {{ student_name }}")}).course

    template = course.fallback_templates.get()
    assert (template.title, template.key) == ("Jadwal", "fallbacks/jadwal")
    assert template.published.wording() == {
        "module_id": course.modules.get().pk,
        "tool": "mentoring_schedule",
        "language": "id",
        "questions": "Kapan?\nDi mana, ya?",
        "body": "Halo {{ student_name }}",
    }
    assert [each.key for each in course.lessons.all()] == ["01-dasar/a"]


def test_importing_again_updates_in_place_and_follows_the_file_away_and_back(load):
    own = make_template(load().course, "Dari admin.")
    assert load().notes == []
    load({FILE: front(TOOL, "Dua.")})
    assert served() == ["Dua.", "Dari admin."]
    assert FallbackTemplate.objects.exclude(pk=own.pk).get().versions.count() == 2

    assert "its file is gone" in load({FILE: None}).notes[0]
    assert served() == ["Dari admin."]
    load({FILE: front(TOOL, "Tiga.")})
    assert served() == ["Tiga.", "Dari admin."]
    load({FILE: front(f"{TOOL}\ndraft: true", "Empat.")})
    assert served() == ["Dari admin."]


@pytest.mark.parametrize("edit", [{"body": "Suntingan."}, {"published": None}])
def test_an_edit_in_the_admin_is_kept_unless_overwritten(load, edit):
    load()
    FallbackTemplate.objects.update(**edit)

    [note] = load({FILE: front(TOOL, "Dua.")}).notes
    assert note.startswith("fallbacks/jadwal: kept")
    assert FallbackTemplate.objects.filter(**edit).exists()
    assert "Dua." not in served()
    load(overwrite=True)
    assert served() == ["Dua."]


def test_an_unreadable_file_leaves_its_earlier_version(load):
    load()
    assert "fallbacks/jadwal.md was skipped" in load({FILE: ""}).notes[0]
    assert served() == ["Satu."]


def test_one_file_changes_only_its_template(load):
    load({"fallbacks/lain/b.md": front(TOOL, "B.")})
    course = load({FILE: front(TOOL, "Dua.")}, path=FILE).course
    assert sorted(served()) == ["B.", "Dua."]
    assert course.lessons.count() == 1


def test_a_bad_template_stops_the_import_and_nothing_changes(load):
    course = load().course
    with pytest.raises(ImportRefused, match=r"fallbacks/z.md: .*evidense"):
        load(
            {
                "01-dasar/b.md": "Baru.",
                FILE: front(TOOL, "Dua."),
                "fallbacks/z.md": front(TOOL, "{{ evidense }}"),
            }
        )
    assert (served(), course.lessons.count()) == (["Satu."], 1)


def test_deleting_a_module_never_widens_its_template(load):
    course = load().course
    module = course.modules.create(key="kosong", title="Kosong")
    template = make_template(course, "Khusus.", module=module)
    module.delete()
    template.refresh_from_db()
    assert (served(), template.body) == (["Satu."], "Khusus.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tanpa kepala.", "needs front matter"),
        (front("tool: search_module"), "should be search_modules, not “search_module”"),
        (front("tool: kalender"), "should be one of "),
        (front(f"{TOOL}\nmodule: 3"), "one of 01-dasar, 02-susu"),
        (front(f"{TOOL}\nlanguage: jawa"), "id or en"),
        (front(f"{TOOL}\nquestons: [A]"), "Did you mean “questions”?"),
        (front(f"{TOOL}\nquestions: A\npertanyaan: B"), "set twice"),
        (front(f"{TOOL}\nquestions:\n- Galat: kenapa?"), "in quotation marks"),
        (front(f"{TOOL}\nquestions: {'a' * 301}"), "longer than 300"),
        (front(f"{TOOL}\nquestions: {list(range(51))}"), "50 sample questions"),
        (front(TOOL, ""), "no text"),
        (front(TOOL, "a" * 8001), "longer than 8000"),
        (front(TOOL, "{% include 'x' %}"), "can’t be used"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(read, text, cause):
    with pytest.raises(ImportRefused, match=FILE) as refusal:
        read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "settings",
    [
        f"{TOOL}\nmodule: 01-dasar/\nlanguage: id-ID\nquestions: [Kapan?, Di mana?]",
        f"{TOOL}\nmodule: 01-Dasar\nlanguage: ID\nquestions: |\n  1. Kapan?\n\n  2. Di mana?",
        "Alat: Mentoring Schedule\nmodul: Dasar Seduh\nbahasa: Indonesia\nauthor: Contoh\n"
        "pertanyaan:\n- Kapan?\n- 'Di  mana?'\n- Kapan?",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_reads_the_same(read, settings, encoding):
    clean = f"{TOOL}\nmodule: 01-dasar\nlanguage: id\nquestions:\n- Kapan?\n- Di mana?"
    saved = front(settings, "1.\xa0Satu \n2.\xa0Dua").replace("\n", "\r\n").encode(encoding)
    assert read(saved) == read(front(clean, "1. Satu\n2. Dua"))


def test_the_demo_s_templates_hide_no_answer_that_the_demo_has():
    modules = [Module(pk=1, key=each.parent.name) for each in COURSE_FOLDER.glob("*/module.yml")]
    files = (COURSE_FOLDER / "fallbacks").iterdir()
    templates = [read_template(each.name, each, modules) for each in files]
    samples = [line for each in templates for line in each.questions.splitlines()]
    labelled = (CHECKOUT / "bench/labelled/demo.jsonl").read_text().splitlines()
    turns = [turn for line in labelled for turn in json.loads(line)["turns"]]
    asked = [each["message"] for each in turns if each.get("lessons")]
    asked += ["Kapan mentoring berikutnya?", "Kapan kelas live?", "Link kelas live di mana?"]

    assert [each for each in asked if best_match(each, samples)] == []
    assert best_match("kak aku gabisa masuk kelas live", samples)
    assert all("{{ tool_result }}" in each.body for each in templates if each.questions)
