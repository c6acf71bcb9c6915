from django.urls import path

from .views import lessons, preview, sources, tidbits, wizard

urlpatterns = [
    path("new/", wizard.material, name="new"),
    path("drafts/<uuid:draft_id>/", wizard.progress, name="draft"),
    path("drafts/<uuid:draft_id>/material/", wizard.material, name="draft_material"),
    path("drafts/<uuid:draft_id>/text/", wizard.correct_text, name="draft_text"),
    path("drafts/<uuid:draft_id>/options/", wizard.options, name="draft_options"),
    path("drafts/<uuid:draft_id>/skip-ai/", wizard.skip_model, name="skip_model"),
    path("drafts/<uuid:draft_id>/discard/", wizard.discard, name="discard_draft"),
    path("drafts/<uuid:draft_id>/preview/", preview.preview, name="preview"),
    path("drafts/<uuid:draft_id>/preview/tidbit/", preview.tidbit, name="preview_tidbit"),
    path("drafts/<uuid:draft_id>/preview/many/", preview.change_many, name="preview_many"),
    path("drafts/<uuid:draft_id>/preview/text/", sources.draft_source, name="preview_source"),
    path("drafts/<uuid:draft_id>/preview/add/", preview.add, name="preview_add"),
    path("drafts/<uuid:draft_id>/to-deck/", preview.to_deck, name="draft_to_deck"),
    path("cards/<uuid:item_id>/source/", sources.cited, name="cited"),
    path("<uuid:deck_id>/", lessons.lesson, name="lesson"),
    path("<uuid:deck_id>/details/", lessons.details, name="details"),
    path("<uuid:deck_id>/delete/", lessons.delete, name="delete"),
    path("<uuid:deck_id>/ask/", lessons.ask, name="ask"),
    path("<uuid:deck_id>/source/", sources.source, name="source"),
    path("<uuid:deck_id>/source/edit/", sources.revise, name="revise"),
    path("<uuid:deck_id>/bring-back/", tidbits.bring_back, name="bring_back"),
    path("<uuid:deck_id>/add/", tidbits.add, name="add_tidbit"),
    path("tidbits/<uuid:item_id>/", tidbits.edit, name="tidbit"),
    path("tidbits/<uuid:item_id>/delete/", tidbits.delete, name="delete_tidbit"),
    path("tidbits/<uuid:item_id>/source/", sources.passage, name="passage"),
    path("answers/<uuid:statement_id>/source/", sources.answer_passage, name="answer_passage"),
]
