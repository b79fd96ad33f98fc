from django.utils import timezone
from playwright.sync_api import expect

from memory.models import Conversation, Status, Turn


def listed(tab):
    return tab.page.get_by_role("navigation", name="Conversations").get_by_role("listitem")


def test_conversations_are_started_resumed_renamed_and_deleted(phone):
    page = phone.open_chat().page
    phone.ask("halo")
    phone.button("New conversation").click()
    expect(page.get_by_text("Ask about this course")).to_be_visible()
    phone.ask("terima kasih")

    phone.button("Conversations").click()
    expect(listed(phone)).to_contain_text(["terima kasih", "halo"])
    listed(phone).last.get_by_label("Rename").click()
    page.get_by_label("Title").fill("Sapaan <b>pagi</b>")
    page.get_by_label("Title").press("Enter")
    page.get_by_role("link", name="Sapaan <b>pagi</b>").click()
    expect(phone.turns).to_contain_text(["halo"])
    expect(page.get_by_role("heading", name="Sapaan")).to_be_visible()
    page.wait_for_url(f"**/{Conversation.objects.get(title__startswith='Sapaan').pk}/")

    phone.button("Conversations").click()
    listed(phone).last.get_by_label("Delete").click()
    phone.button("Cancel").click()
    assert Conversation.objects.count() == 2
    listed(phone).last.get_by_label("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(listed(phone)).to_have_count(1)
    expect(phone.turns).to_have_count(0)
    assert Conversation.objects.get().title == "terima kasih"


def test_older_turns_are_paged_without_losing_the_place(phone, student, course):
    conversation = Conversation.objects.create(student=student, course=course, title="Panjang")
    done = {"status": Status.DONE, "answer": "Ya.", "lease_until": timezone.now()}
    Turn.objects.bulk_create(
        Turn(conversation=conversation, number=n, message=f"Pesan {n}.", **done)
        for n in range(1, 36)
    )
    phone.open_chat(f"/courses/uji/chat/{conversation.pk}/")
    expect(phone.turns).to_have_count(30)
    expect(phone.newest).to_be_in_viewport()
    phone.ask("halo")

    phone.button("Show earlier messages").click()
    expect(phone.turns).to_contain_text([*(f"Pesan {n}." for n in range(1, 36)), "halo"])
    expect(phone.turns).to_have_count(36)
    expect(phone.page.get_by_text("Pesan 6.")).to_be_in_viewport()
    expect(phone.button("Show earlier messages")).to_be_hidden()


def test_older_conversations_are_paged(desktop, student, course):
    Conversation.objects.bulk_create(
        Conversation(student=student, course=course, title=f"Obrolan {n}") for n in range(33)
    )
    desktop.open_chat()
    expect(listed(desktop)).to_have_count(30)

    desktop.button("Show older conversations").click()
    expect(listed(desktop)).to_have_count(33)
    expect(desktop.button("Show older conversations")).to_be_hidden()
