from playwright.sync_api import expect

from apps.portability.models import Upload


def test_a_learner_uploads_a_list_corrects_the_guess_and_imports_it(
    learner_page, learner, tmp_path
):
    page, file = learner_page, tmp_path / "Pets.csv"
    file.write_text("English;German\ndog;Hund\ndoor;Tür\ncat;\n", encoding="utf-16")

    page.goto("/import/")
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("status")).to_have_text("2 rows are ready and 1 will be skipped.")

    page.get_by_label("German", exact=True).select_option("Front")
    expect(page.get_by_label("Language of the front")).to_have_value("de")
    page.get_by_role("button", name="Import").click()

    expect(page.get_by_role("heading", name="Imported into Pets")).to_be_visible()
    expect(page.get_by_role("row", name="Line 4 It has no front.")).to_be_visible()
    assert dict(learner.items.values_list("front", "back")) == {"Hund": "dog", "Tür": "door"}


def test_a_large_file_shows_its_progress_and_carries_on_after_a_failure(
    learner_page, allowed_errors, tmp_path
):
    page, file, held = learner_page, tmp_path / "Dogs.csv", []
    file.write_text("".join(f"Hund {number},{'dog ' * 250}\n" for number in range(3000)))
    allowed_errors.append("507")
    page.route("**/part/?start=2097152*", lambda route: held.append(route), times=1)

    page.goto("/import/")
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_label("Uploading: 2 of 3 MB")).to_be_visible()
    while not held:
        page.wait_for_timeout(20)
    held[0].fulfill(status=507)
    expect(page.get_by_text("The upload stopped, as the server is full.")).to_be_visible()
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_role("heading", name="Import Dogs.csv")).to_be_visible()
    assert Upload.objects.get().file.size == file.stat().st_size
