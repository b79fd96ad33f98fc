"""Who may use each route. A route that is missing here fails the walk.

Every row in `world.py` belongs to the cast's course, and what is personal belongs to `student`.
`outsider` is an editor of another course, and `owner` a superuser.
"""

STUDENT = {"student"}
OWNER = {"owner"}
EDITORS = OWNER | {"editor"}
TEACHERS = EDITORS | {"mentor"}
MEMBERS = TEACHERS | {"student", "classmate"}
ANY_EDITOR = EDITORS | {"outsider"}
OPS = OWNER | {"ops"}
ADMIN_USERS = ANY_EDITOR | OPS
SIGNED_IN = MEMBERS | ADMIN_USERS
ANYONE = SIGNED_IN | {"visitor"}

# By name: who, and what in the world stands for each part of the address.
ROUTES = {
    "metrics": (OPS, ""),
    "healthz": (ANYONE, ""),
    "set_language": (ANYONE, ""),
    "school-logo": (ANYONE, "logo"),
    "account_login": (ANYONE, ""),
    "account_logout": (ANYONE, ""),
    "account_inactive": (ANYONE, ""),
    "account_reset_password": (ANYONE, ""),
    "set-password": (ANYONE, "password_token"),
    "join": (ANYONE, "join_code"),
    # These act on the visitor's own account, whatever the address names.
    "home": (SIGNED_IN, ""),
    "account": (SIGNED_IN, ""),
    "account_change_password": (SIGNED_IN, ""),
    "save-profile": (SIGNED_IN, ""),
    "view-as-staff": (SIGNED_IN, ""),
    "revoke-token": (SIGNED_IN, "apitoken"),
    "memory": (SIGNED_IN, ""),
    "switch-memory": (SIGNED_IN, ""),
    "delete-memory": (SIGNED_IN, ""),
    "delete-fact": (SIGNED_IN, "statement"),
    "fact": (STUDENT, "statement"),
    # Studying
    "course": (MEMBERS, "slug"),
    "announcements": (MEMBERS, "slug"),
    "search": (MEMBERS, "slug"),
    "lesson": (MEMBERS, "slug lesson_key"),
    "lesson-image": (MEMBERS, "lessonimage picture"),
    "finish-lesson": (MEMBERS, "lesson"),
    "quiz": (MEMBERS, "quiz"),
    "attempt": (STUDENT, "attempt"),
    "save-answers": (STUDENT, "attempt"),
    "schedule": (MEMBERS, "slug"),
    "schedule-file": (MEMBERS, "slug"),
    "slot": (MEMBERS, "slot"),
    "slot-file": (STUDENT | {"mentor"}, "slot"),
    "book-slot": (MEMBERS, "slot"),
    "cancel-booking": (MEMBERS, "slot"),
    "chat": (MEMBERS, "slug"),
    "conversation": (STUDENT, "slug conversation"),
    # Teaching
    "lesson-draft": (EDITORS, "lesson"),
    "gradebook": (TEACHERS, "cohort"),
    "gradebook-file": (TEACHERS, "cohort"),
    "view-as-student": (TEACHERS, "cohort"),
    "cohort-announcements": (TEACHERS, "cohort"),
    "edit-announcement": (TEACHERS, "announcement"),
    "delete-announcement": (TEACHERS, "announcement"),
    "quiz-results": (TEACHERS, "cohort quiz"),
    "quiz-student": (TEACHERS, "cohort quiz user"),
    "quiz-student-attempt": (TEACHERS, "cohort quiz attempt"),
    "cohort-slots": (TEACHERS, "cohort"),
    "new-slot": (TEACHERS, "cohort"),
    "edit-slot": (TEACHERS, "slot"),
    "cancel-slot": (TEACHERS, "slot"),
    "remove-booking": (TEACHERS, "booking"),
    "cohort-conversations": (TEACHERS, "cohort"),
    "inspect-conversation": (TEACHERS | OPS, "conversation"),
    "turn-why": (TEACHERS | OPS, "turn"),
    "curriculum": (ADMIN_USERS, ""),
    "curriculum-mark": (EDITORS | OPS, "questiongroup"),
    # The budget dashboard
    "ops": (OPS, ""),
    "ops-export": (OPS, "ops_table"),
    "ops-turns": (OPS, ""),
    "ops-statement": (OPS, ""),
    "ops-controls": (OPS, ""),
    "ops-stop": (OPS, ""),
    "ops-start": (OPS, ""),
    "ops-undo": (OPS, "settingchange"),
    "ops-accept": (OPS, "settingproposal"),
    "ops-dismiss": (OPS, "settingproposal"),
    "ops-what-if": (OPS, ""),
    # The API
    "api-report": (OPS, ""),
    "api-schema": (ANYONE, ""),
    "api-missing": (set(), ""),
    "api-course-list": (SIGNED_IN, ""),
    "api-course-detail": (MEMBERS, "slug"),
    "api-cohort-list": (EDITORS, "slug"),
    "api-enrolment-list": (EDITORS, "slug"),
    "api-enrolment-detail": (EDITORS, "slug enrolment"),
    "api-conversation-list": (SIGNED_IN, ""),
    "api-conversation-detail": (STUDENT, "conversation"),
    "api-turn-list": (STUDENT, "conversation"),
    "api-turn-detail": (STUDENT, "conversation turn"),
    "api-turn-rating": (STUDENT, "conversation turn"),
    "api-turn-retry": (STUDENT, "conversation turn"),
    "api-turn-stop": (STUDENT, "conversation turn"),
    # The admin, apart from its models' usual pages
    "admin:index": (ADMIN_USERS, ""),
    "admin:app_list": (ADMIN_USERS, "app"),
    "admin:login": (ADMIN_USERS, ""),
    "admin:logout": (ANYONE, ""),
    "admin:password_change": (ADMIN_USERS, ""),
    "admin:password_change_done": (ADMIN_USERS, ""),
    "admin:jsi18n": (ADMIN_USERS, ""),
    "admin:search": (ADMIN_USERS, ""),
    # It refuses everyone until it is told which field it completes.
    "admin:autocomplete": (set(), ""),
    "admin:view_on_site": (EDITORS, "lesson_type lesson"),
    "admin:upload": (ANY_EDITOR, ""),
    "admin:markdown-preview": (ADMIN_USERS, ""),
    "admin:markdown-paste": (ADMIN_USERS, ""),
    "admin:markdown-upload": (ANY_EDITOR, ""),
    "admin:markdown-picture": ({"editor"}, "unsaved_picture"),
    "admin:memory_storedrule_try": (ADMIN_USERS, ""),
    "admin:courses_course_order": (EDITORS, "course"),
    "admin:auth_user_password_change": (OWNER, "user"),
    "admin:courses_lesson_restore": (EDITORS, "lesson one"),
    "admin:courses_lesson_restore_draft": (EDITORS, "lesson saveddraft"),
    "admin:budgets_fallbacktemplate_preview": (ADMIN_USERS, ""),
    "admin:budgets_fallbacktemplate_try": (ADMIN_USERS, ""),
    "admin:budgets_fallbacktemplate_restore": (EDITORS, "fallbacktemplate one"),
    "admin:budgets_fallbacktemplate_restore_draft": (EDITORS, "fallbacktemplate templatedraft"),
}

# By model: who may open its list in the admin, and who the world's row.
OF_A_COURSE = (ANY_EDITOR, EDITORS)
MODELS = {
    "assistant_coursevoice": OF_A_COURSE,
    "courses_course": OF_A_COURSE,
    "courses_module": OF_A_COURSE,
    "courses_lesson": OF_A_COURSE,
    "courses_quiz": OF_A_COURSE,
    "courses_question": OF_A_COURSE,
    "courses_glossaryentry": OF_A_COURSE,
    "courses_cohort": OF_A_COURSE,
    "courses_enrolment": OF_A_COURSE,
    "courses_joinlink": OF_A_COURSE,
    "memory_storedrule": (ADMIN_USERS, EDITORS),
    "assistant_conversationreading": (OPS, OPS),
    "courses_school": (OPS, OPS),
    "courses_mail": (OPS, OPS),
    "courses_user": (OWNER, OWNER),
    "budgets_fallbacktemplate": (ADMIN_USERS, EDITORS),
    "budgets_sitebudget": (OPS, OPS),
    "budgets_coursebudget": (OPS, OPS),
    "budgets_toolbudget": (OPS, OPS),
    "budgets_ledgerentry": (OPS, OPS),
    "budgets_provider": (OPS, OPS),
    "budgets_providermodel": (OPS, OPS),
}
