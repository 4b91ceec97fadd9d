"""One player's phone: the real page in a tab, with a finger that taps at a set time."""

import asyncio
import time
from pathlib import Path
from typing import Self

from playwright.async_api import Browser, CDPSession, Page

PROBE = Path(__file__).with_name("probe.js")
_CENTRES = """places => places.map(place => {
  const { x, y, width, height } = place.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
})"""


class Phone:
    def __init__(self, name: str, page: Page, devtools: CDPSession) -> None:
        self.name, self.page = name, page
        self.trait_late_ms: list[float] = []
        self.finger_late_ms: list[float] = []
        self._devtools = devtools
        self._centres: list[dict[str, float]] = []

    @classmethod
    async def join(cls, browser: Browser, url: str, name: str, slowdown: int) -> Self:
        """Opens the room's page, slows its CPU, and takes a seat."""
        context = await browser.new_context(
            viewport={"width": 360, "height": 640}, locale="en", has_touch=True
        )
        await context.add_init_script(path=PROBE)
        page = await context.new_page()
        devtools = await context.new_cdp_session(page)
        await page.goto(url)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await page.locator(".name-form input").fill(name)
        await page.locator(".name-form .button").first.tap()
        await page.locator("[data-screen=lobby]").wait_for()
        return cls(name, page, devtools)

    async def find_places(self) -> None:
        """Notes where the places are. They stay there for the whole game."""
        await self.page.locator(".table").wait_for()
        self._centres = await self.page.locator(".place").evaluate_all(_CENTRES)

    async def tap(self, place: int) -> None:
        """Touches the screen, by way of the browser's own input handling."""
        touch = "Input.dispatchTouchEvent"
        await self._devtools.send(
            touch, {"type": "touchStart", "touchPoints": [self._centres[place]]}
        )
        await self._devtools.send(touch, {"type": "touchEnd", "touchPoints": []})

    async def race(self, hands_ms: dict[int, int]) -> None:
        """Waits for the trait to show, and then taps each place after its time."""
        trait = await self.page.evaluate("probe.nextTrait()")
        self.trait_late_ms.append(trait["shown"] - trait["arrived"])
        for place, hand_ms in hands_ms.items():
            due = (trait["shown"] + hand_ms) / 1000
            await asyncio.sleep(due - time.time())
            self.finger_late_ms.append((time.time() - due) * 1000)
            await self.tap(place)

    async def press(self, selector: str) -> None:
        """Clicks a button outside the race, where no time is measured."""
        await self.page.locator(selector).dispatch_event("click")

    async def card_taken_ms(self) -> list[float]:
        """For each `card_taken`, the time from its arrival until the page had drawn it."""
        return list(await self.page.evaluate("probe.cardTakenMs"))
