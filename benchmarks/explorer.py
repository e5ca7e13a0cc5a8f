"""The explorer of all the films: python benchmarks/explorer.py $DATA

The page is usable once the map, the nearest stories and the network are drawn and a search has been answered.
Each load is from disk, in a new Chromium, whose own start is not counted.
"""

import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from story2vec import train
from story2vec.report.explorer import explore

LOADS = 5
# Playwright's own waits look only every half second or so.
UNTIL_DRAWN = """async (selectors) => {
    do await new Promise(requestAnimationFrame); while (!selectors.every((each) => document.querySelector(each)));
}"""


def seconds_to_usable(playwright, path):
    """Wall seconds, and those of CPU in the page's own process."""
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
    page = browser.new_page(offline=True, viewport={"width": 1440, "height": 900})
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")
    page.wait_for_timeout(2000)  # Chromium goes on starting after it first answers
    start = time.perf_counter()
    page.goto(path.as_uri())
    page.evaluate(UNTIL_DRAWN, ["#map circle", "#matches li", ".nodes circle"])
    page.keyboard.type("/a")
    page.evaluate(UNTIL_DRAWN, ["[role=option]"])
    seconds = time.perf_counter() - start
    metrics = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
    browser.close()
    return seconds, metrics["ProcessTime"]


if __name__ == "__main__":
    data = Path(sys.argv[1])
    index = train(data / "movies", metadata=data / "films.csv")
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        wall, cpu = time.perf_counter(), time.process_time()
        path = explore(index, out=Path(scratch, "films.html"))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"{len(index):,} films: {path.stat().st_size / 1e6:.1f} MB, built in {wall:.1f} s ({cpu:.1f} s of CPU)")
        loads, cpus = zip(*(seconds_to_usable(playwright, path) for _ in range(LOADS)), strict=True)
        print(f"usable in {median(loads):.2f} s (median of {LOADS}, from {min(loads):.2f} to {max(loads):.2f})")
        print(f"the page's process used {median(cpus):.2f} s of CPU")
