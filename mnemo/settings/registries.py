"""The apps, and the explicit lists through which a lower app reaches a higher one."""

INSTALLED_APPS = [
    "apps.accounts",
    "apps.jobs",
    "apps.llm",
    "apps.content",
    "apps.lexicon",
    "apps.memory",
    "apps.notes",
    "apps.search",
    "apps.practice",
    "apps.leitner",
    "apps.tracks",
    "apps.lessons",
    "apps.drills",
    "apps.reader",
    "apps.remediation",
    "apps.classes",
    "apps.board",
    "apps.portability",
    "apps.library",
    "apps.quiz",
    "apps.admin_console",
    "apps.api",
    "mnemo",
    "axes",
    "django_htmx",
    "django_q",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

STUDY_ROUTES = [
    *("leitner:study_these", "practice"),
    *("leitner:deck_exam", "leitner:search_exam", "leitner:new_exam"),
]
# The navigation: label, icon, and the route it opens followed by the routes and apps it covers.
PLACES = [
    ("Today", "today", ["board:today", "board"]),
    (
        "Library",
        "library",
        [
            "library:index",
            "library",
            "classes",
            "portability",
            "quiz",
            "lessons",
            "jobs",
            "search",
            *STUDY_ROUTES,
        ],
    ),
    ("Languages", "languages", ["tracks:index", "tracks", "drills"]),
    ("Read", "read", ["reader:shelf", "reader"]),
    ("Progress", "progress", ["board:progress", "remediation"]),
]
# The same for what is not needed each day, and has only an icon in the header.
CORNERS = [
    ("Help", "help", ["help", "help_page"]),
    (
        "Settings",
        "settings",
        ["accounts:settings", "accounts", "leitner", "admin_console", "api", "board:reminders"],
    ),
]

# Each names a list of `ExerciseType`s or of `Planner`s.
EXERCISE_TYPES = [
    "apps.practice.exercises.TYPES",
    "apps.drills.exercises.TYPES",
    "apps.drills.course.exercises.TYPES",
    "apps.lessons.exercises.types.TYPES",
    "apps.remediation.exercises.TYPES",
]
SESSION_PLANNERS = [
    "apps.practice.papers.planner.PLANNERS",
    "apps.leitner.planners.PLANNERS",
    "apps.lessons.study.planner.PLANNERS",
    "apps.quiz.planners.PLANNERS",
    "apps.drills.planners.PLANNERS",
    "apps.drills.course.planner.PLANNERS",
    "apps.remediation.planners.PLANNERS",
]

# Given a list of lessons' decks, it returns the cards that they can ask. Exams plan for those.
LESSON_CARDS = "apps.lessons.exercises.syllabus.servable_cards"

# Given a pupil's deck, it returns the `Goal`s that its assignments have left. Exams plan for those.
ASSIGNED_GOALS = "apps.classes.assignments.delivery.goals_in"

# Called with a course's `card` and its `language`. Each returns an `Example` for its word, or None.
OWN_EXAMPLES = ["apps.reader.examples.from_its_book"]

# Called with `session` and `now`.
ON_SESSION_START = ["apps.board.operations.consume_toast_of"]
ON_SESSION_END = ["apps.remediation.operations.suggesting.choose_questions"]

# Asked before the planner for a session's first few exercises, with `session`, `history` and
# `now`. Each returns a `Plan`, a `Waiting` or None.
SESSION_OPENERS = ["apps.remediation.probes.next_probe"]

# Called with `judgement` and `now`. Undoing or superseding a judgement withdraws it.
ON_JUDGEMENT_MADE = [
    "apps.remediation.operations.misses.on_judgement_made",
    "apps.classes.assignments.recording.on_judgement_made",
]
ON_JUDGEMENT_WITHDRAWN = [
    "apps.remediation.operations.misses.on_judgement_withdrawn",
    "apps.classes.assignments.recording.on_judgement_withdrawn",
]

# Called with `entry`, `item_ids` and `now` once a removal is back from the bin. Each returns a
# sentence for the learner, or "".
ON_RESTORE = [
    "apps.lessons.creation.binning.on_restore",
    "apps.tracks.operations.binning.on_restore",
    "apps.reader.shelving.on_restore",
]

# Called with `owner_id` and `item_ids` as the bin is emptied, just before those items go.
ON_ITEMS_DESTROYED = ["apps.portability.anki.syncing.deleted.on_items_destroyed"]

# Called with `entry` as the bin is emptied, after its items have gone and before its decks do.
# One that returns True has more to do, and all are called again in another transaction.
ON_DESTROY = [
    "apps.practice.operations.emptying.on_destroy",
    "apps.lessons.creation.binning.on_destroy",
    "apps.tracks.operations.binning.on_destroy",
    "apps.drills.runs.on_destroy",
    "apps.reader.shelving.on_destroy",
]

# Called with `learner_id`. Each returns a `Q` for model runs that are in use with no foreign key to
# them. Any other run that no row refers to loses its text.
RUNS_IN_USE = [
    "apps.lessons.runs.runs_in_drafts",
    "apps.lessons.runs.runs_in_sessions",
    "apps.drills.runs.runs_in_questions",
    "apps.admin_console.queries.connection_tests",
]

# Times and dates outside the log that are moved back with it, after a clock that ran ahead.
DATED_FIELDS = {
    "practice.Session": ["started_at", "ended_at"],
    "practice.Exercise": ["shown_at"],
    "practice.Attempt": ["answered_at", "received_at"],
    "practice.Judgement": ["made_at"],
    "leitner.ReviewSettings": ["catch_up_until"],
    "tracks.AssumedWord": ["checked_on"],
    "tracks.SeenSentence": ["seen_at"],
    "drills.JournalEntry": ["created_at"],
    "remediation.ErrorEpisode": ["opened_at", "closed_at", "asked_on", "quiet_until", "probe_due"],
    "quiz.Conversation": ["active_at"],
}

# Called under the lock with `owner_id`, and the `old` and `new` name of a deck that has moved.
ON_DECK_RENAMED = ["apps.search.renaming.on_deck_renamed"]

# Called with `learner_id` when an account is closed, before anything of it is erased.
ON_FORGET = ["apps.jobs.operations.on_forget", "apps.classes.operations.hand_over_teams"]
# Called with `learner_id` before that, when it is the operator who closes it.
ON_REMOVAL = ["apps.classes.operations.reset_invitations_held_by"]

# Called with the `token` of an invitation. Each says whether that lets a newcomer sign up.
INVITATION_CHECKS = ["apps.classes.queries.admits_newcomers"]

# Each background job whose first argument is a row's id, and that row's model. By this a
# forgotten learner's jobs are found.
JOB_SUBJECTS = {
    "apps.accounts.tasks.send_reset_link": "accounts.Learner",
    "apps.board.reminders.tasks.remind": "board.Reminder",
    "apps.jobs.tasks.run_job": "jobs.Job",
    "apps.memory.fitting.tasks.fit_learner": "accounts.Learner",
    "apps.portability.hiding.tasks.destroy_called_off": "accounts.Learner",
}

# What `mnemo verify` checks besides the cards. Each yields a sentence for every difference.
VERIFIERS = ["apps.lessons.creation.verification.differences"]
