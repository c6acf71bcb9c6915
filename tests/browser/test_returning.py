import json

import pytest
from playwright.sync_api import expect

from apps.board.models import PushDevice
from tests.board.test_reminders import keys
from tests.browser.tapping import pause_between_taps

# A real subscription would ask the browser's maker for an address.
PUSH_SERVICE = """
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => ({
      endpoint: `https://push.test/${applicationServerKey.length}`,
      toJSON: () => ({ keys: KEYS }),
    });
"""


@pytest.fixture
def context_options():
    return {"service_workers": "allow"}


def press(page, name):
    pause_between_taps(page)
    page.get_by_role("button", name=name).first.click()


def test_a_first_session_leads_to_a_reminder(learner_page, monkeypatch):
    monkeypatch.setattr("apps.material.files.fetching.check_public", lambda url: None)
    page, given = learner_page, dict(zip(["p256dh", "auth"], keys(), strict=True))
    page.add_init_script(PUSH_SERVICE.replace("KEYS", json.dumps(given)))
    page.goto("/")
    page.get_by_label("Capital cities").check()
    page.get_by_label("5 min", exact=True).check()
    press(page, "Start")
    for _ in range(4):
        press(page, "Show answer")
        page.locator("[name=rating][value='3']").click()
    expect(page.get_by_text("You learnt 4 new cards.", exact=True)).to_be_visible()

    page.get_by_role("link", name="Remind me").click()
    page.get_by_label("Remind me at").select_option("07:00")
    press(page, "Remind me on this device")
    expect(page.get_by_text("On, at 07:00: on 1 device.")).to_be_visible()
    assert PushDevice.objects.get().endpoint == "https://push.test/87"
    press(page, "Turn off")
    expect(page.get_by_text("Reminders are off.").first).to_be_visible()
    assert not PushDevice.objects.exists()
