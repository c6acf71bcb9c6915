"""Starting Chromium takes longer than most tests, so browser tests in a row share one."""

import shlex
from contextlib import ExitStack

import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

# Each new window would spend half a second on drawing an address bar that nobody sees.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
# It adds to Playwright's list of such features, which a second list would replace.
LAUNCHER = """#!/usr/bin/env bash
exec {chromium} "${{@/#--disable-features=/--disable-features={features},}}"
"""


def write_launcher(path, *, chromium):
    path.write_text(LAUNCHER.format(chromium=shlex.quote(chromium), features=UNUSED_FEATURES))
    path.chmod(0o755)
    return path


class SharedBrowser:
    def __init__(self):
        self.is_needed_next = False
        self._browser = None
        self._stack = ExitStack()

    def take(self, path):
        if self._browser is None:
            # Playwright keeps an event loop running in this thread, which Django takes for async.
            patch = self._stack.enter_context(pytest.MonkeyPatch.context())
            patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
            playwright = self._stack.enter_context(sync_playwright())
            self._stack.callback(connections.close_all)
            self._browser = playwright.chromium.launch(executable_path=path)
        return self._browser

    def give_back(self):
        if not self.is_needed_next:
            self._browser = None
            self._stack.close()
        self.is_needed_next = False  # A module outside this folder never says.


shared = SharedBrowser()
