import re

import pytest

from text.names import name_regex


def hidden(text):
    return re.sub(name_regex(["Siti", "Tan"]), "#", text)


@pytest.mark.parametrize("ending", ["nya", "ku", "mu", "lah", "kah", "pun", "-nya", "nyalah", "’s"])
def test_a_name_is_found_before_a_suffix(ending):
    assert hidden(f"kata Siti{ending}, _Siti_") == f"kata #{ending}, _#_"


def test_a_name_is_found_as_it_is_typed_in_chat():
    assert hidden("Sitiii Siti2 SitiNYA") == "# # #NYA"


def test_another_word_is_left_alone():
    assert hidden("Tanya Tanah Sitinjak SulTan") == "Tanya Tanah Sitinjak SulTan"
