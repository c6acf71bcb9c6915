from tests.upgrading import report_of


def test_released_uploads_and_media_move_into_pieces(tmp_path):
    assert report_of("tests.portability.upgrade", tmp_path) == {
        "media": [[9, True], [0, True], [0, True]],
        "uploads": {
            "preview.csv": ["Hund,dog", None, None],
            "running.csv": ["", ["done", ""], ["running"]],
            "failed.csv": ["Kuh,cow", ["failed", "No row can be imported."], None],
            "done.csv": ["", ["done", ""], ["Earlier"]],
        },
        "items": ["Maus"],
        "schedules": 0,
    }
