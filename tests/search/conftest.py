from tests.portability.anki.conftest import ago, anki, new_anki, run_import  # noqa: F401
