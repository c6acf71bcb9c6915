from playwright.sync_api import expect

from tests.api.programs import as_data, note, picture, sound
from tests.factories import make_deck
from tests.sessions import start_review

CALL = """async ([address, body]) => {
  const headers = { "Content-Type": "application/json" };
  return (await fetch(address, { method: "POST", headers, body: JSON.stringify(body) })).json();
}"""


def test_a_word_from_another_site_shows_and_plays_in_review(learner_page, learner, live_server):
    make_deck(learner, {})
    learner_page.goto("/settings/tokens/")
    learner_page.get_by_label("Name").fill("Yomitan")
    learner_page.get_by_role("button", name="Make token").click()
    key = learner_page.get_by_label("Your new token").input_value()
    address = learner_page.get_by_label("AnkiConnect address").input_value()

    # A blank page has an origin of its own, so the browser asks before each request.
    dictionary = learner_page.context.new_page()

    def call(action, **params):
        body = {"action": action, "params": params, "version": 2, "key": key}
        return dictionary.evaluate(CALL, [address, body])

    audio = call("storeMediaFile", filename="taberu.wav", data=as_data(sound()))
    image = call("storeMediaFile", filename="scene.jpeg", data=as_data(picture()))
    word = note("食べる", "<ol><li>to eat</li></ol>", model="Mnemo Basic")
    word["fields"]["Extra"] = f'パンを<b>食べる</b>。[sound:{audio}]<img src="{image}">'
    assert call("addNote", note=word) == learner.items.get().number
    dictionary.close()

    learner_page.goto(start_review(learner).get_absolute_url())
    learner_page.get_by_role("button", name="Show answer").click()
    expect(learner_page.get_by_text("パンを食べる。", exact=True)).to_be_visible()
    expect(learner_page.locator("img[src^='/media/']")).to_have_js_property("naturalWidth", 32)
    expect(learner_page.locator("audio")).to_have_js_property("ended", True)
