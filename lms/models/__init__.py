from lms.models.contexts import LinkedContext, ResourceLink, Target
from lms.models.followed import FollowedCourse, System
from lms.models.invitations import PlatformInvitation, SpentNonce
from lms.models.keys import ToolKey
from lms.models.platforms import Deployment, Identity, Platform
from lms.models.problems import Problem
from lms.models.rosters import Departure, ErasedIdentity
from lms.models.scores import Score
from lms.models.webhooks import Webhook, WebhookDelivery
