"""From a tap on Known to the next card, in Chromium, on a slow network."""

import shutil
import sys
from collections.abc import Iterator
from statistics import quantiles

from playwright.sync_api import sync_playwright

from .material import SMALL
from .results import Figure, Result
from .serving import login_cookie, serving
from .sites import copy_of, learner, studied
from .timing import Clock

DELAY_MS = 500
TAPS = 60
PAUSE_MS = 450
# A task queued from an animation frame runs once that frame has been painted.
STOPWATCH = """
    window.waits = [];
    addEventListener("click", ({ target, timeStamp }) => {
        if (!target.closest("[name=rating]")) return;
        const check = () => {
            const isWaiting = target.isConnected || !document.querySelector(".side");
            if (isWaiting) requestAnimationFrame(check);
            else setTimeout(() => waits.push(performance.now() - timeStamp));
        };
        requestAnimationFrame(check);
    }, { capture: true });
"""


def tap(clock: Clock) -> Iterator[Result]:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if chromium is None:
        print("Skipped the taps: Chromium is not installed.", file=sys.stderr)
        return
    with copy_of(studied(SMALL)) as site:
        cookie = login_cookie(learner())
        with serving(site) as address:
            waits = _waits(chromium, f"http://{address}", cookie)
    assert len(waits) == TAPS
    yield Result(
        f"Tap to next card with {DELAY_MS} ms of network delay, p95 of {TAPS}",
        Figure(quantiles(waits, n=20)[-1] / 1000, "s"),
        Figure(0.05, "s", "limit"),
        1,
    )


def _waits(chromium: str, url: str, cookie: str) -> list[float]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
        page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": url}])
        page.goto(url)
        page.wait_for_selector("[data-stock=full]", timeout=120_000)
        page.get_by_role("button", name="Start review").tap()
        page.wait_for_selector(".side")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send(
            "Network.emulateNetworkConditions",
            {
                "offline": False,
                "latency": DELAY_MS,
                "downloadThroughput": -1,
                "uploadThroughput": -1,
            },
        )
        page.evaluate(STOPWATCH)
        for _ in range(TAPS):
            page.get_by_role("button", name="Show answer").tap()
            page.wait_for_timeout(PAUSE_MS)
            page.locator("[name=rating][value='3']").tap()
            page.wait_for_timeout(PAUSE_MS)
        waits: list[float] = page.evaluate("waits")
        return waits
