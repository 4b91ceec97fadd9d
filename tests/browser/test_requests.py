"""Latecomers and returning players ask for a seat, and sheets go when their subject does."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import DESKTOP, table_for_two
from tests.support.sockets import Visitor

pytestmark = pytest.mark.slow


async def test_a_seat_in_the_next_game_is_checked_at_once_kept_and_seen_by_the_host(devices, node):
    ada, ben = await table_for_two(devices, node, game="dinos")
    await Visitor.join(node, ada.code, "Dot")
    screen = await devices.open(ada.page.url, size=DESKTOP)
    await screen.press("door.bigScreen")
    await ada.start("Ben")
    await expect(screen.find(".qr")).to_be_visible()

    cy = await devices.open(ada.page.url)
    await cy.press("door.nextGame")
    await cy.enter_name("dot")
    await cy.press("door.watch")
    await cy.sees("errors.name_taken")
    await cy.enter_name("Cy")
    await ada.sees("seat.reserved", name="Cy")
    await cy.page.reload()
    await cy.press("door.seatPromised")
    await cy.press("door.withdraw")
    await ben.until(lambda: not ben.state["requests"])

    eve = await Visitor.enter(node, ada.code, "watch")
    await eve.ok("reserve_seat", name="Eve", key="the key that Eve made up")
    await cy.sees("errors.room_full")
    await ada.press("menu.title")
    await ada.press("seat.sendAway")
    await cy.sees("door.name")
    await cy.enter_name("Cy")
    await cy.sees("door.seatPromised")

    link = cy.page.url
    await cy.page.goto("about:blank")
    await ada.press("menu.end")
    await ada.press("menu.endYes")
    await expect(screen.find(".scan-to-join .qr")).to_be_in_viewport(ratio=1)
    await expect(screen.find(".scan-to-join strong")).to_have_text(ada.code)
    await cy.page.goto(link)
    await cy.sees("over.again")
    assert [player["name"] for player in ben.state["players"]] == ["Ada", "Ben", "Dot", "Cy"]


async def test_a_player_in_a_new_browser_is_let_in_by_the_host_with_one_tap(devices, node):
    ada, _ = await table_for_two(devices, node, game="dinos")
    tablet = await devices.open(ada.page.url)
    await tablet.enter_name("ADA")
    await tablet.sees("door.isThatYou")
    await tablet.press("door.iAm", name="Ada")
    await tablet.sees("door.askYourself")
    await ada.sees("seat.inUse")
    await ada.press("seat.sendAway")
    await tablet.sees("door.notLetIn")
    await tablet.press("door.iAm", name="Ada")
    await ada.press("seat.letIn")
    await ada.sees("notice.takenOver")

    await tablet.start("Ben")
    phone = await devices.open(ada.page.url)
    await phone.press("door.nextGame")
    await phone.enter_name("Ben")
    await phone.press("door.iAm", name="Ben")
    await phone.sees("door.hostAsked", name="Ada")
    await phone.page.reload()
    await phone.sees("door.asking")
    await tablet.press("seat.letIn")
    await expect(phone.find(".seat.mine bdi")).to_have_text("Ben")
    await expect(tablet.page.get_by_role("dialog")).to_have_count(0)


async def test_the_lobbys_sheets_go_when_their_subject_does(devices, node):
    ada, ben = await table_for_two(devices, node, game="dinos")
    sheets = ada.find("[role=dialog]")
    await ada.use(ada.find(".seat-tile").nth(1))
    await ada.press("seat.remove")
    await expect(sheets).to_have_count(2)
    await ben.send("leave")
    await expect(sheets).to_have_count(0)

    await ada.press("lobby.addRobot")
    await expect(sheets).to_have_count(1)
    others = [await Visitor.join(node, ada.code, name) for name in ("Cy", "Dot", "Eli")]
    await expect(sheets).to_have_count(0)

    await ada.press("lobby.start")
    await expect(sheets).to_have_count(1)
    for other in others:
        await other.send("leave")
    await expect(sheets).to_have_count(0)
