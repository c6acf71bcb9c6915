import re

from django.urls import reverse

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^\\s*{name}"))


def start_review(page):
    page.goto("/")
    button(page, "Start review").press("Enter")
    page.wait_for_url("**/study/**")


def new_track(page):
    page.goto(reverse("tracks:new"))
    page.get_by_label("Language").select_option("el")
    page.get_by_label("What is it for?").fill("travel")
    return button(page, "Add the language")
