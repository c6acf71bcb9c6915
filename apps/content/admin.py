from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from apps.accounts.erasure.rows import owner_id_of
from apps.accounts.locking import learner_lock
from apps.accounts.paging import CappedPaginator

from .media import delete_media
from .models import Attachment, BinEntry, Deck, DeckItem, Item, ItemWord, Media

M = TypeVar("M", bound=Model)


class LargeTableAdmin(admin.ModelAdmin[M]):
    """Rows are made by operations that keep cards and logs in step, so none can be added here."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-id"]
    sortable_by = ["id"]
    actions = None
    search_fields = ["owner__email__exact"]
    search_help_text = "A learner's whole e-mail address."

    def __init__(self, model: type[M], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        # A drop-down would list every row of the other table.
        links = [*model._meta.fields, *model._meta.many_to_many]
        self.raw_id_fields = [f.name for f in links if f.is_relation]  # type: ignore[misc]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        with self._owners_lock(request, object_id):
            return super().change_view(request, object_id, *args, **kwargs)

    def delete_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        with self._owners_lock(request, object_id):
            return super().delete_view(request, object_id, *args, **kwargs)

    def _owners_lock(self, request: HttpRequest, object_id: str) -> AbstractContextManager[None]:
        row = self.get_object(request, object_id) if request.method == "POST" else None
        owner_id = owner_id_of(row) if row else None
        return learner_lock(owner_id) if owner_id else nullcontext()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        """Rows go with their learner, but not alone: the Library does that properly."""
        route = request.resolver_match.url_name if request.resolver_match else None
        own_page = (route or "").startswith(f"{self.opts.app_label}_{self.opts.model_name}_")
        return not own_page and super().has_delete_permission(request, obj)


@admin.register(Deck)
class DeckAdmin(LargeTableAdmin[Deck]):
    list_display = ["id", "name", "owner_id", "kind", "paused", "created_at"]
    list_display_links = ["name"]
    list_filter = ["kind", "paused"]
    # Changing these also changes items, cards or other decks, which `save_deck` sees to.
    readonly_fields = [
        *("uuid", "owner", "kind", "name", "front_language", "back_language"),
        *("asks", "paused", "archived"),
    ]


@admin.register(Item)
class ItemAdmin(LargeTableAdmin[Item]):
    list_display = ["id", "__str__", "owner_id", "kind", "created_at"]
    list_display_links = ["__str__"]
    list_filter = ["kind"]
    readonly_fields = [
        "uuid",
        "owner",
        "kind",
        "origin",
        "accepted",
        "accepted_fronts",
        "choices",
        "faces",
    ]


@admin.register(ItemWord)
class ItemWordAdmin(LargeTableAdmin[ItemWord]):
    list_display = ["id", "word", "owner_id", "item_id"]
    readonly_fields = ["owner", "item", "word"]


@admin.register(DeckItem)
class DeckItemAdmin(LargeTableAdmin[DeckItem]):
    list_display = ["id", "deck_id", "item_id", "position", "stanza"]
    readonly_fields = ["deck", "item", "position", "stanza"]
    search_fields = ["deck__owner__email__exact"]


@admin.register(BinEntry)
class BinEntryAdmin(LargeTableAdmin[BinEntry]):
    list_display = ["id", "name", "owner_id", "kind", "removed_at", "emptied"]
    readonly_fields = ["uuid", "owner", "kind", "faces", "removed_at", "emptied"]


@admin.register(Media)
class MediaAdmin(LargeTableAdmin[Media]):
    list_display = ["id", "digest", "owner_id", "content_type", "size"]
    readonly_fields = ["owner", "digest", "content_type", "size", "file", "kept_until"]

    def delete_model(self, request: HttpRequest, obj: Media) -> None:
        delete_media(Media.objects.filter(pk=obj.pk))


@admin.register(Attachment)
class AttachmentAdmin(LargeTableAdmin[Attachment]):
    list_display = ["id", "name", "item_id", "media_id"]
    readonly_fields = ["item", "media", "name"]
    search_fields = ["item__owner__email__exact"]
