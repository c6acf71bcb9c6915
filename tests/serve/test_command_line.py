import socket

import pytest


@pytest.mark.any_database
def test_commands_started_together_on_a_new_folder_share_one_private_key(mnemo):
    mnemo.takes_short_cuts = False
    commands = [mnemo.start("adduser", f"{name}@example.com") for name in ("ana", "bo", "cy")]
    results = [command.communicate() for command in commands]
    assert [(output.splitlines()[:1], errors) for output, errors in results] == [
        (["Created ana@example.com."], ""),
        (["Created bo@example.com."], ""),
        (["Created cy@example.com."], ""),
    ]
    key = (mnemo.data / "secret_key").stat()
    assert (key.st_size, key.st_mode & 0o777) == (67, 0o600)


def test_the_environment_wins_over_a_dot_env_file(mnemo):
    (mnemo.folder / ".env").write_text("SECRET_KEY=$file\r\nALLOWED_HOSTS=file.example\r\n")
    script = (
        "from django.conf import settings as s; print(s.SECRET_KEY, s.ALLOWED_HOSTS[-1], s.DEBUG)"
    )
    result = mnemo.run("shell", "--no-imports", "-c", script, ALLOWED_HOSTS="shell.example")
    assert result == (0, "$file shell.example False\n", "")


def test_help_lists_our_commands_and_not_djangos(mnemo):
    status, output, _ = mnemo.run("help")
    assert status == 0
    assert "  adduser         Create a learner.\n" in output
    assert "makemigrations" not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sreve"], "There is no command called sreve; `mnemo help` lists them."),
        (["adduser"], "The following arguments are required: EMAIL; see `mnemo help adduser`."),
        (["adduser", "ana"], "Enter a valid email address."),
        (["serve", "--port", "70000"], "The port must be a number from 0 to 65535, not 70000."),
    ],
)
def test_a_mistake_is_one_sentence(mnemo, arguments, message):
    status, output, errors = mnemo.run(*arguments)
    assert status != 0
    assert (output, errors) == ("", f"{message}\n")


def test_an_unreachable_database_is_one_sentence_without_the_password(mnemo):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgres://ana:hunter2@127.0.0.1:{not_listening.getsockname()[1]}/mnemo"
        status, output, errors = mnemo.run("serve", DATABASE_URL=url)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert errors.startswith("Mnemo cannot use its database (")
    assert "hunter2" not in errors


def test_a_data_folder_that_cannot_be_made_is_one_sentence(mnemo):
    (mnemo.folder / "file").touch()
    folder = mnemo.folder / "file" / "data"
    assert mnemo.run("serve", MNEMO_DATA_DIR=str(folder)) == (
        1,
        "",
        f"Mnemo cannot write to its data folder {folder} (Not a directory); "
        "set MNEMO_DATA_DIR to another.\n",
    )
