from django.db import migrations
from django.db.migrations.state import StateApps

TEXTS = {"id": "Mentor sudah membalas pertanyaanmu", "en": "Your mentor has replied"}


def notify(apps: StateApps, schema_editor: object) -> None:
    """The bell counts notifications, so each reply that is still unread gets one."""
    Notification = apps.get_model("courses", "Notification")
    unread = apps.get_model("assistant", "MentorQuestion").objects.filter(is_unread=True)
    Notification.objects.bulk_create(
        Notification(
            user_id=question.student_id,
            course_id=question.course_id,
            texts=TEXTS,
            link=f"/replies/{question.pk}/",
            created_at=question.answered_at or question.created_at,
        )
        for question in unread.order_by("answered_at")
    )


class Migration(migrations.Migration):
    dependencies = [("assistant", "0008_closing_gaps"), ("courses", "0019_notifications")]

    operations = [migrations.RunPython(notify, migrations.RunPython.noop)]
