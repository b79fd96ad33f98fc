import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("assistant", "0001_initial"),
        ("courses", "0001_initial"),
        ("memory", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="mentorquestion",
            name="turn",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mentor_question",
                to="memory.turn",
            ),
        ),
        migrations.AddField(
            model_name="mentorreply",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="mentorreply",
            name="published",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="courses.verifiedanswer",
            ),
        ),
        migrations.AddField(
            model_name="mentorreply",
            name="question",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="replies",
                to="assistant.mentorquestion",
            ),
        ),
        migrations.AddField(
            model_name="proposal",
            name="slot",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.slot",
            ),
        ),
        migrations.AddField(
            model_name="proposal",
            name="turn",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="proposals",
                to="memory.turn",
            ),
        ),
        migrations.AddIndex(
            model_name="mentorquestion",
            index=models.Index(
                condition=models.Q(("answered_at", None)),
                fields=["course"],
                name="waiting_questions",
            ),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(
                fields=("turn", "action", "slot"), name="one_proposal_a_turn", nulls_distinct=False
            ),
        ),
    ]
