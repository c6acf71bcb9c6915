from tests.portability.anki.conftest import anki, new_anki, run_import

__all__ = ["anki", "new_anki", "run_import"]
