import json

from playwright.sync_api import expect

from tests.browser.tapping import pause_between_taps
from tests.factories import make_deck


def test_a_quiz_with_a_reload_a_correction_and_an_export(learner_page, learner):
    page = learner_page
    make_deck(learner, {"Hund": "dog", "Katze": "cat"}, scheduler="fibonacci")
    log, box = page.get_by_role("log"), page.get_by_label("Message")

    def say(text, reply):
        box.fill(text)
        box.press("Enter")
        expect(log).to_contain_text(reply)

    page.goto("/")
    page.get_by_role("link", name="Library").first.click()
    page.get_by_role("link", name="German").click()
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Chat quiz").click()
    say("study quiz", "[1] Hund = ???")
    say("dog", "✓ Correct! Next: [2] Katze = ???")
    page.reload()
    say("kitty", "Quiz complete! Score: 1/2")
    page.get_by_role("button", name="I was right").click()
    expect(log).to_contain_text("Counted as right. Score: 2/2")
    pause_between_taps(page)
    page.get_by_role("button", name="Keep my answer").click()
    expect(log).to_contain_text("“kitty” is accepted from now on.")

    say("study export", "Download JSON")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download JSON").click()
    file = download.value.path()
    assert json.loads(file.read_bytes())["entries"][1]["acceptedAnswers"] == ["kitty"]
    page.get_by_label("Attach a deck").set_input_files(file)
    expect(log).to_contain_text("0 added, 2 already there")
