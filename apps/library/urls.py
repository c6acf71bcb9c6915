from django.urls import include, path

from .views import bin, browser, cards, decks, editor, items, scheduler

app_name = "library"
urlpatterns = [
    path("", decks.index, name="index"),
    path("starters/", decks.add_starter, name="add_starter"),
    path("decks/new/", decks.new_deck, name="new_deck"),
    path("decks/<uuid:deck_id>/", browser.browse, name="deck"),
    path("decks/<uuid:deck_id>/add/", items.add, name="add"),
    path("decks/<uuid:deck_id>/preview/", editor.preview_new, name="preview_new"),
    path("decks/<uuid:deck_id>/settings/", decks.deck_settings, name="deck_settings"),
    path("decks/<uuid:deck_id>/fold/", decks.fold, name="fold_deck"),
    path("decks/<uuid:deck_id>/move/", decks.move, name="move_deck"),
    path("decks/<uuid:deck_id>/archive/", decks.archive, name="archive_deck"),
    path("decks/<uuid:deck_id>/bring-back/", decks.bring_back, name="bring_back"),
    path("decks/<uuid:deck_id>/delete/", decks.delete, name="delete_deck"),
    path("decks/<uuid:deck_id>/scheduler/", scheduler.choose, name="scheduler"),
    path("decks/<uuid:deck_id>/scheduler/progress/", scheduler.moving, name="moving"),
    path("items/", browser.browse, name="items"),
    path("items/<uuid:item_id>/", items.detail, name="item"),
    path("items/<uuid:item_id>/action/", items.act, name="item_action"),
    path("items/<uuid:item_id>/editor/", items.edit_in_place, name="edit_in_place"),
    path("items/<uuid:item_id>/preview/", editor.preview_edit, name="preview_edit"),
    path("tags/", editor.tags, name="tags"),
    path("cards/<uuid:card_id>/suspend/", cards.suspend, name="card_suspend"),
    path("cards/<uuid:card_id>/bury/", cards.bury, name="card_bury"),
    path("cards/<uuid:card_id>/flag/", cards.flag, name="card_flag"),
    path("cards/<uuid:card_id>/history/", cards.history, name="card_history"),
    path("cards/<uuid:card_id>/change/", cards.change, name="card_change"),
    path("bin/", bin.index, name="bin"),
    path("bin/<uuid:entry_id>/restore/", bin.restore_entry, name="restore"),
    path("bin/<uuid:entry_id>/empty/", bin.empty, name="empty_bin"),
    path("", include("apps.library.sharing.urls")),
]
