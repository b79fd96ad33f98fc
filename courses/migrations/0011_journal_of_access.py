from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0010_withdrawn_requirements"),
    ]

    operations = [
        migrations.AlterField(
            model_name="journalentry",
            name="change",
            field=models.CharField(
                choices=[
                    ("account_deleted", "Account Deleted"),
                    ("account_deactivated", "Account Deactivated"),
                    ("account_activated", "Account Activated"),
                    ("password_changed", "Password Changed"),
                    ("token_revoked", "Token Revoked"),
                    ("conversation_deleted", "Conversation Deleted"),
                    ("fact_deleted", "Fact Deleted"),
                    ("memory_erased", "Memory Erased"),
                    ("memory_off", "Memory Off"),
                    ("memory_on", "Memory On"),
                    ("model_refused", "Model Refused"),
                    ("model_allowed", "Model Allowed"),
                ],
                max_length=32,
            ),
        ),
    ]
