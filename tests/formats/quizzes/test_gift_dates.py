from zoneinfo import ZoneInfo

import pytest

from formats.quiz_reader import read_quiz_file
from formats.quizzes.quiz_file import QuizLocale


@pytest.mark.parametrize("written", ["03/05/2027", "day 8 and 03/05/2027 14.30"])
@pytest.mark.parametrize(("language", "taken"), [("id", "3 May"), ("en", "5 March")])
def test_date_that_fits_both_orders_is_reported_as_it_was_read(tmp_path, written, language, taken):
    (file := tmp_path / "a.gift").write_text(f"// closes: {written}\n\nPahit? {{T}}")
    [note] = read_quiz_file(file, QuizLocale(language, ZoneInfo("Asia/Jakarta"))).notes
    assert f"read as {taken} 2027" in note
