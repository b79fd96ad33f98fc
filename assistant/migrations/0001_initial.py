from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ConversationReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "read_at",
                    models.DateTimeField(auto_now_add=True, db_index=True, verbose_name="time"),
                ),
                ("reader_email", models.EmailField(max_length=254, verbose_name="read by")),
                ("conversation_id", models.UUIDField(db_index=True, verbose_name="conversation")),
                ("turn_id", models.UUIDField(null=True, verbose_name="turn")),
            ],
            options={
                "verbose_name": "reading of a conversation",
                "verbose_name_plural": "who read conversations",
                "ordering": ["-read_at"],
            },
        ),
        migrations.CreateModel(
            name="CourseVoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Pandu", max_length=30, verbose_name="name")),
                (
                    "address",
                    models.CharField(
                        choices=[("kamu", "Casual: “kamu”"), ("Anda", "Formal: “Anda”")],
                        default="kamu",
                        max_length=8,
                        verbose_name="tone",
                    ),
                ),
                (
                    "instructions",
                    models.TextField(
                        blank=True,
                        help_text="For the AI model. They are sent with every question, so keep them short.",
                        max_length=1000,
                        verbose_name="extra instructions",
                    ),
                ),
                (
                    "starters",
                    models.TextField(
                        blank=True,
                        help_text="Up to four, one a line. An empty chat offers them.",
                        max_length=600,
                        verbose_name="starter questions",
                    ),
                ),
                ("published", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "assistant’s voice",
                "verbose_name_plural": "assistant’s voices",
            },
        ),
    ]
