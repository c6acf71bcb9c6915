from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import learner_lock, locks_itself

from ..models import PushDevice, Reminder
from .forms import DeviceForm, ReminderForm

MAX_DEVICES = 10


@never_cache
def edit(request: LearnerRequest) -> HttpResponse:
    learner = request.user
    reminder = Reminder.objects.filter(owner=learner).first() or Reminder(owner=learner)
    can_mail = settings.SENDS_EMAIL and learner.has_address and not learner.is_operator
    form = ReminderForm(posted(request), initial=vars(reminder))
    if "off" in request.POST:
        _turn_off(Reminder.objects.get_or_create(owner=learner)[0])
        messages.success(request, "Reminders are off.")
        return redirect("board:reminders")
    if form.is_valid():
        _save(
            request,
            hour=form.cleaned_data["hour"],
            by_email=can_mail and form.cleaned_data["by_email"],
        )
        return redirect("board:reminders")
    devices = list(reminder.devices.values_list("endpoint", flat=True)) if reminder.pk else []
    context = {"form": form, "reminder": reminder, "devices": devices, "can_mail": can_mail}
    return render(request, "board/reminders.html", context)


@locks_itself  # It looks the address up.
def device(request: LearnerRequest) -> HttpResponse:
    """A GET gives the key that a browser subscribes with, and a POST takes its subscription."""
    if request.method != "POST":
        from .push import public_key  # noqa: PLC0415

        return HttpResponse(public_key(), "text/plain")
    form = DeviceForm(request.POST)
    if not form.is_valid():
        problem = next(iter(form.errors.values()))[0]
        return HttpResponse(problem, "text/plain", status=HTTPStatus.BAD_REQUEST)
    with learner_lock(request.user.pk):
        devices = _save(request).devices
        devices.update_or_create(endpoint=form.cleaned_data["endpoint"], defaults=form.cleaned_data)
        oldest = list(devices.order_by("-id").values_list("pk", flat=True)[MAX_DEVICES:])
        PushDevice.objects.filter(pk__in=oldest).delete()
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@locks_itself
@login_not_required
@csrf_exempt  # A mail program and a notification post to it, and the token is all that it needs.
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A mail scanner's GET changes nothing. The page posts by itself."""
    try:
        reminder = get_object_or_404(Reminder, uuid=UUID(token))
    except ValueError:
        raise Http404 from None
    if request.method == "POST":
        _turn_off(reminder)
    return render(request, "board/reminders_stopped.html", {"is_off": request.method == "POST"})


def _save(request: LearnerRequest, **fields: object) -> Reminder:
    site = f"{request.scheme}://{request.get_host()}"
    return Reminder.objects.update_or_create(owner=request.user, defaults={"site": site, **fields})[
        0
    ]


def _turn_off(reminder: Reminder) -> None:
    with learner_lock(reminder.owner_id):
        Reminder.objects.filter(pk=reminder.pk).update(by_email=False)
        reminder.devices.all().delete()
