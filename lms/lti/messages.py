"""The claims of a launch that Pandu uses. Only `sub` and the context are sure to be there."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, model_validator

from lms.models.platforms import MOST_URL
from text.clean import clean

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"

_PRINTABLE = r"^[^\x00-\x1f]*$"
Id = Annotated[str, Field(min_length=1, max_length=255, pattern=_PRINTABLE)]
Url = Annotated[str, Field(max_length=MOST_URL, pattern=_PRINTABLE)]
Line = Annotated[str, AfterValidator(lambda text: " ".join(clean(text[:1000]).split())[:200])]


class Claims(BaseModel, frozen=True, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """Canvas writes null for what it leaves out, and PHP writes [] for an empty object."""
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if value not in (None, [])}


class Titled(Claims, frozen=True):
    id: Id
    title: Line = ""


class Custom(Claims, frozen=True):
    """What deep linking put into a link. A teacher can edit it, so it is only a wish."""

    course: Line = ""
    target: Line = ""


class Grades(Claims, frozen=True):
    scope: list[Url] = []
    lineitems: Url = ""
    lineitem: Url = ""


class Roster(Claims, frozen=True):
    context_memberships_url: Url = ""


class Presentation(Claims, frozen=True):
    return_url: str = ""


class DeepLinking(Claims, frozen=True):
    deep_link_return_url: Url
    accept_multiple: bool = False
    accept_lineitem: bool = True
    data: Any = None


class Person(Claims, frozen=True):
    name: Line = ""
    given_name: Line = ""
    family_name: Line = ""
    email: Line = ""

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name} {self.family_name}".strip()


class Message(Person, frozen=True):
    sub: Id
    deployment_id: Annotated[Id, Field(alias=f"{LTI}deployment_id")]
    roles: Annotated[list[str], Field(alias=f"{LTI}roles")] = []
    context: Annotated[Titled, Field(alias=f"{LTI}context")]
    link: Annotated[Titled | None, Field(alias=f"{LTI}resource_link")] = None
    custom: Annotated[Custom, Field(alias=f"{LTI}custom")] = Custom()
    presentation: Annotated[Presentation, Field(alias=f"{LTI}launch_presentation")] = Presentation()
    grades: Annotated[Grades, Field(alias=GRADES)] = Grades()
    roster: Annotated[Roster, Field(alias=ROSTER)] = Roster()
    deep_linking: Annotated[DeepLinking | None, Field(alias=DEEP_LINKING)] = None

    @property
    def return_url(self) -> str:
        if self.deep_linking:
            return self.deep_linking.deep_link_return_url
        return self.presentation.return_url
