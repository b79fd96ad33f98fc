"""What the API takes, and, for its schema, what it gives."""

import uuid
from typing import Any

from rest_framework import serializers

from assistant.models import Action, ProposalState
from assistant.runtime.action_records import EXPIRED
from assistant.runtime.limits import MAX_MESSAGE_CHARACTERS, MAX_PICTURES
from content.markup.kinds import PieceKind
from content.markup.locations import Unit
from memory.api import Source
from memory.models import TITLE_LENGTH, Conversation, Rating, Status
from text.clean import clean


class PlainSerializer(serializers.Serializer[Any]):
    pass


class TextField(serializers.CharField):
    """Control characters are dropped, not refused: people paste them without knowing."""

    def to_internal_value(self, data: Any) -> str:
        return clean(super().to_internal_value(data))


class NewConversationSerializer(PlainSerializer):
    id = serializers.UUIDField(default=uuid.uuid4, help_text="Choose it to make a resend safe.")
    course = serializers.SlugField(help_text="The course's slug.")


class ConversationSerializer(serializers.ModelSerializer[Conversation]):
    course = serializers.SlugField(source="course.slug", read_only=True)
    title = TextField(max_length=TITLE_LENGTH)

    class Meta:
        model = Conversation
        fields = ["id", "course", "title", "created_at", "updated_at"]
        read_only_fields = ["id", "updated_at"]

    def validate_title(self, title: str) -> str:
        if not (words := title.split()):
            self.fields["title"].fail("blank")
        return " ".join(words)


class NewTurnSerializer(PlainSerializer):
    id = serializers.UUIDField(default=uuid.uuid4, help_text="Choose it to make a resend safe.")
    message = TextField(allow_blank=True, help_text=f"1 to {MAX_MESSAGE_CHARACTERS} characters.")
    lesson = TextField(
        default="", allow_blank=True, allow_null=True, help_text="The key of the open lesson."
    )


class NewTurnWithPicturesSerializer(NewTurnSerializer):
    message = TextField(default="", allow_blank=True, help_text="Optional if there is a picture.")
    pictures = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        default=list,
        help_text=f"Up to {MAX_PICTURES}: PNG, JPEG, GIF or WebP, 10 MB and 16 megapixels each.",
    )


class RatingSerializer(PlainSerializer):
    rating = serializers.ChoiceField(Rating.choices, allow_null=True)


class DraftSerializer(PlainSerializer):
    question = serializers.CharField()
    briefing = serializers.CharField(help_text="Plain text: what a mentor is told beside it.")


class NewQuestionSerializer(PlainSerializer):
    question = TextField(allow_blank=True, help_text=f"1 to {MAX_MESSAGE_CHARACTERS} characters.")
    briefing = TextField(
        required=False,
        allow_blank=True,
        help_text="The briefing that you were shown, to be sure of it, or empty to send none.",
    )


class SeenSerializer(PlainSerializer):
    replies = serializers.IntegerField(
        required=False, help_text="How many you have seen. If there are more, they stay unread."
    )


class ProposalSerializer(PlainSerializer):
    id = serializers.UUIDField()
    action = serializers.ChoiceField(Action.values)
    summary = serializers.CharField()
    state = serializers.ChoiceField([*ProposalState.values, EXPIRED])
    outcome = serializers.CharField(allow_blank=True, help_text="In words. Empty while it is open.")
    url = serializers.CharField(allow_null=True, help_text="The session's page.")


class MentorReplySerializer(PlainSerializer):
    author = serializers.CharField()
    text = serializers.CharField(help_text="Markdown.")
    html = serializers.CharField(help_text="Safe to put into a page.")
    created_at = serializers.DateTimeField()


class MentorQuestionSerializer(PlainSerializer):
    question = serializers.CharField()
    briefing = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    is_unread = serializers.BooleanField()
    replies = MentorReplySerializer(many=True)


class LocationSerializer(PlainSerializer):
    unit = serializers.ChoiceField([unit.value for unit in Unit])
    number = serializers.IntegerField()
    label: Any = serializers.CharField(help_text="In words, as in “page 3” or “minute 1:05”.")


class CitationSerializer(PlainSerializer):
    n = serializers.IntegerField()
    lesson = serializers.CharField(help_text="The lesson's key.")
    quote = serializers.CharField()
    url = serializers.CharField(allow_null=True, help_text="Null once the lesson is gone.")
    title = serializers.CharField()
    heading = serializers.CharField(allow_blank=True)
    location = LocationSerializer(allow_null=True, help_text="Where it stands in the original.")
    kind = serializers.ChoiceField([kind.value for kind in PieceKind])
    state = serializers.ChoiceField(
        ["current", "earlier", "gone"], help_text="`earlier`: the lesson was edited since."
    )


class EvidenceSerializer(PlainSerializer):
    lesson = serializers.CharField()
    text = serializers.CharField()


class ToolSerializer(PlainSerializer):
    name = serializers.CharField()
    outcome = serializers.ChoiceField(["ran", "cached", "refused", "timed_out", "failed"])


class UsageSerializer(PlainSerializer):
    tokens_input = serializers.IntegerField()
    tokens_output = serializers.IntegerField()
    cost_idr = serializers.DecimalField(max_digits=16, decimal_places=2)
    latency_ms = serializers.IntegerField(allow_null=True)
    # Only turns that an earlier release stored are "light".
    reranking = serializers.ChoiceField(["full", "light", "none"], allow_null=True)


class PictureSerializer(PlainSerializer):
    url = serializers.CharField(help_text="A JPEG, for you alone.")


class TurnSerializer(PlainSerializer):
    id = serializers.UUIDField()
    conversation = serializers.UUIDField()
    number = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    message = serializers.CharField(allow_blank=True)
    pictures = PictureSerializer(many=True)
    status = serializers.ChoiceField(Status.choices)
    answer = serializers.CharField(allow_blank=True, help_text="Markdown.")
    answer_html = serializers.CharField(allow_blank=True, help_text="Safe to put into a page.")
    source = serializers.ChoiceField(Source.choices, allow_null=True)  # type: ignore[assignment]
    sure = serializers.BooleanField(
        help_text='False for an extract that is offered only as "maybe this helps".'
    )
    agent = serializers.CharField()
    citations = CitationSerializer(many=True)
    rating = serializers.ChoiceField(Rating.choices, allow_null=True)
    proposals = ProposalSerializer(many=True)
    mentor_question = MentorQuestionSerializer(allow_null=True)
    evidence = EvidenceSerializer(many=True, required=False, help_text="For staff only.")
    tools = ToolSerializer(many=True, required=False, help_text="For staff only.")
    usage = UsageSerializer(required=False, help_text="For staff only.")
