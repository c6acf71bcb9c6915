from django.urls import path

from .views import areas, dictionary, grammar, placement, proposals, tracks, vocabulary

app_name = "tracks"
urlpatterns = [
    path("", tracks.index, name="index"),
    path("new/", tracks.new, name="new"),
    path("<uuid:track_id>/settings/", tracks.track_settings, name="settings"),
    path("<uuid:track_id>/star/", tracks.star, name="star"),
    path("<uuid:track_id>/delete/", tracks.delete, name="delete"),
    path("<uuid:track_id>/placement/", placement.placement, name="placement"),
    path("<uuid:track_id>/placement/start/", placement.start, name="start_placement"),
    path("<uuid:track_id>/words-known/", tracks.words_known, name="words_known"),
    path("<uuid:track_id>/dictionary/known/", dictionary.assume, name="assume"),
    path("<uuid:track_id>/grammar/", grammar.checklist, name="grammar"),
    path("<uuid:track_id>/grammar/tick/", grammar.tick, name="tick"),
    path("<uuid:track_id>/grammar/tick-level/", grammar.tick_level, name="tick_level"),
    path("<uuid:track_id>/vocabulary/", vocabulary.vocabulary, name="vocabulary"),
    path("<uuid:track_id>/vocabulary/starter/", vocabulary.add_starter, name="add_starter"),
    path("<uuid:track_id>/vocabulary/attach/", vocabulary.attach, name="attach"),
    path("<uuid:track_id>/dictionary/", dictionary.dictionary, name="dictionary"),
    path("<uuid:track_id>/dictionary/offer/", dictionary.offer, name="pack_offer"),
    path("<uuid:track_id>/dictionary/download/", dictionary.download, name="download_pack"),
    path("areas/<uuid:area_id>/", areas.show, name="area"),
    path("areas/<uuid:area_id>/add/", areas.add_word, name="add_word"),
    path("areas/<uuid:area_id>/action/", areas.act, name="word_action"),
    path("areas/<uuid:area_id>/suggest/", areas.suggest, name="suggest"),
    path("areas/<uuid:area_id>/remove/", areas.remove, name="remove_area"),
    path("suggestions/<uuid:proposal_id>/", proposals.review, name="proposal"),
]
