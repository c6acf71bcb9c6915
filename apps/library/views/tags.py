from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.limits import MAX_TAG_LENGTH
from apps.content.search import fold

from ..actions import report
from ..changes.tags import rename_tag
from ..forms.tools import RenameTagForm
from ..queries import words_of
from ..tags import tag_tree

TAGS_PER_PAGE = 100


@locks_itself
def index(request: LearnerRequest) -> HttpResponse:
    learner, wanted = request.user, request.GET.get("containing", "")[:MAX_TAG_LENGTH].strip()
    chosen = request.GET.get("rename")
    form = RenameTagForm(posted(request), initial={"old": chosen, "new": chosen})
    if form.is_valid():
        outcome = rename_tag(
            learner=learner, now=timezone.now(), next_page=request.path, **form.cleaned_data
        )
        return report(request, outcome, request.path)
    folded = fold(wanted)
    tags = [tag for tag in tag_tree(words_of(learner)) if folded in fold(tag.name)]
    context = {
        "form": form if form.is_bound or chosen else None,
        "page": Paginator(tags, TAGS_PER_PAGE).get_page(request.GET.get("page")),
        "wanted": wanted,
    }
    return render(request, "library/tools/tags.html", context)
