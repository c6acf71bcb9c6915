"""What leaves with an account. A restore can write nothing else.

Models are named by label, because some belong to apps that this one may not import.
"""

EXPORTED = [
    "accounts.learner",
    "llm.generationrun",
    "content.attachment",
    "content.binentry",
    "content.citation",
    "content.deck",
    "content.deckitem",
    "content.item",
    "content.item_prerequisites",
    "content.media",
    "content.source",
    "content.sourcerevision",
    "content.sourcespan",
    "memory.card",
    "memory.fit",
    "memory.policy",
    "memory.reviewevent",
    "memory.schedulerdefaults",
    "notes.note",
    "notes.storednotetype",
    "search.savedsearch",
    "practice.attempt",
    "practice.exercise",
    "practice.judgement",
    "practice.session",
    "leitner.reviewsettings",
    "tracks.area",
    "tracks.proposal",
    "tracks.suggestion",
    "tracks.tickedfactor",
    "tracks.track",
    "lessons.lesson",
    "lessons.question",
    "lessons.statement",
    "lessons.tidbit",
    "drills.journalentry",
    "drills.upcomingsentence",
    "remediation.errorepisode",
    "remediation.errorepisode_misses",
    "remediation.intervention",
    "remediation.transferattempt",
    "board.activity",
    "board.board",
    "quiz.conversation",
    "quiz.exchange",
]

EXEMPT = {
    "accounts.learner_groups": "Rights never travel.",
    "accounts.learner_user_permissions": "Rights never travel.",
    "accounts.signupchoice": "The operator's.",
    "accounts.submission": "Recognises a form that is sent twice, for an hour.",
    "accounts.tally": "Counts tries for throttling, and names nobody.",
    "accounts.undorecord": "Lasts only while an import is being saved.",
    "admin_console.action": "The operator's.",
    "admin_console.worker": "The operator's.",
    "content.itemword": "Follows from the items.",
    "jobs.job": "Work in progress. What it makes is exported.",
    "jobs.piece": "Part of a stored file.",
    "jobs.storedfile": "An upload or an export, kept for a day. Media is exported as media.",
    "lessons.draft": "A lesson on its way through the wizard. Once saved, it is exported.",
    "lessons.exercisestate": "Matters only until the answer, which is exported.",
    "lessons.exercisetemplate": "The operator's.",
    "library.copieditem": "Ties a copy to another learner's deck. The copy itself is exported.",
    "library.copy": "Ties a copy to another learner's deck. The copy itself is exported.",
    "library.membership": "A right to other learners' decks.",
    "library.replacedtext": "Only for undoing a find and replace. The items are exported.",
    "library.replacement": "Only for undoing a find and replace. The items are exported.",
    "library.share": "Its token opens a deck to others.",
    "library.team": "It is shared with other learners, and its token admits more.",
    "memory.daytotal": "Follows from the review log.",
    "memory.mergedcard": "Leads answers that wait on a device to a merged card.",
    "memory.tally": "Follows from the review log.",
    "portability.upload": "A file on its way in, kept for a day.",
}

# Of the learner's own row only these leave, and only the profile comes back.
PROFILE = ("display_name", "native_language", "time_zone")
LEARNER_FIELDS = ("email", "joined_at", *PROFILE)

# A restore works these out, or gives them their default.
LEFT_OUT = {
    "llm.generationrun": {"restored"},
    "content.item": {"fingerprint", "search_text", "indexed_text"},
    "notes.note": {"search_text"},
    "content.media": {"size", "file", "kept_until"},
    "memory.card": {"place", "last_at"},
    "content.sourcerevision": {"sha256", "length", "search_text"},
    # Primary keys of exchanges, by which an open tab's repeated or late message is known.
    "quiz.conversation": {"moved_on_in"},
    "quiz.exchange": {"follows"},
}
