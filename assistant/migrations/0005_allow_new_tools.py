from django.db import migrations
from django.db.migrations.state import StateApps


def allow_new_tools(apps: StateApps, schema_editor: object) -> None:
    """A list with both halves of a move allows the move. None meant to forbid forgetting."""
    for rule in apps.get_model("memory", "StoredRule").objects.filter(action="tools"):
        may_move = {"book_mentoring", "cancel_booking"} <= set(rule.tools)
        added = ["move_booking", "forget_memory"] if may_move else ["forget_memory"]
        rule.tools = list(dict.fromkeys([*rule.tools, *added]))
        rule.save(update_fields=["tools"])


class Migration(migrations.Migration):
    dependencies = [("assistant", "0004_move_and_forget"), ("memory", "0001_initial")]

    operations = [migrations.RunPython(allow_new_tools, migrations.RunPython.noop)]
