from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from apps.accounts.http import LearnerRequest, posted
from apps.content.access import owned_item

from ..forms import HooksForm
from ..operations.hooks import set_hooks


def edit(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    item = owned_item(request, item_id)
    form = HooksForm(posted(request), initial={"hooks": item.hooks})
    if form.is_valid():
        set_hooks(item=item, hooks=form.cleaned_data["hooks"])
        messages.success(request, "Saved.")
        return redirect("library:item", item_id)
    return render(request, "remediation/hooks.html", {"item": item, "form": form})
