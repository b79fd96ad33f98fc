import pytest
from hypothesis import given
from hypothesis import strategies as st

from text.sentences import LONGEST_SENTENCE, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Sesi dimulai tgl. 15 Mei pk. 14.30 WIB.|Biayanya Rp 1.500.000."
        "|Hubungi Dr. Budi, S.Kom. untuk info.",
        "Kantornya di Jl. Merdeka No. 5.|Buka tiap hari.",
        "Pakai foto, video, dll.|Lalu ukur hasilnya.",
        "Ditulis oleh J. K. Rowling.|Laris!|Mengapa?",
        "Simpan hasilnya di x.|Lalu cetak nilainya.",
        "a. Buka aplikasinya.|2. Pilih menu.",
        "Pengajarnya Budi, S.Kom. M.Kom. dari Bandung.|Beliau ramah.",
        "Tulis `print('Hai. Apa kabar?')` di main.py.|Jalankan.",
        "Dia berkata, “Coba lagi.”|Kami mencobanya.",
        "Use a metric, e.g. ROAS, as on p. 12.|It costs $3.50. [1]|Ask Mr. Lee.",
    ],
)
def test_text_is_cut_only_where_a_sentence_ends(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


def test_text_without_stops_is_cut_between_words():
    sentences = split_sentences("kopi susu " * 250)
    assert len(sentences) == 3
    assert max(map(len, sentences)) <= LONGEST_SENTENCE
    assert set(" ".join(sentences).split()) == {"kopi", "susu"}


PARTS = st.sampled_from(["Dr", "tgl", "Kopi", "15", "[1]", ". ", *".!?…`”) \n"])


@given(st.lists(PARTS | st.text(max_size=3)).map("".join))
def test_splitting_loses_no_text(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
