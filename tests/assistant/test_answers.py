def test_without_a_model_the_answer_is_a_cited_quote(chat):
    record = chat.ask("gmn cara ngitung roas kak")

    assert record["source"] == "extract"
    assert "membagi pendapatan iklan dengan biaya iklan" in record["answer"]
    assert record["citations"][0]["lesson"] == "01-iklan/01-metrik"


def test_the_model_writes_from_the_evidence_and_its_reply_streams(chat, provider):
    provider.says("ROAS itu pendapatan dibagi biaya [1]. Pantau tiap minggu.")

    events = list(chat.stream("gmn cara ngitung roas kak"))

    name, record = events[-1]
    assert (name, record["source"]) == ("done", "model")
    assert "".join(data["text"] for name, data in events if name == "text") == record["answer"]
    assert record["citations"][0]["quote"] in provider.prompt
