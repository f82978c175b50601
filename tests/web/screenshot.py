"""Retake the README's picture of the Read view: `python -m tests.web.screenshot`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from benchmarks.servers import wsd_server
from tests.web.chromium import chromium

PICTURE = Path(__file__).parents[2] / "docs/images/read.png"

if __name__ == "__main__":
    with (
        wsd_server("--workers=1", WSD_METHOD="neural") as server,
        chromium(viewport={"width": 1200, "height": 1200}, device_scale_factor=1.5) as browser,
    ):
        page = browser.new_page()
        page.goto(server.url)
        expect(page.locator(".details h2")).to_be_visible(timeout=60_000)
        expect(page.locator(".waiting")).to_have_count(0, timeout=60_000)
        details = page.locator(".details").bounding_box()
        clip = {"x": 0, "y": 0, "width": 1200, "height": details["y"] + details["height"] + 16}
        image = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(PICTURE, optimize=True)
