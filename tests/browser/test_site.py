"""What the page costs, keeps and needs."""

import shutil
from importlib.resources import files
from typing import get_args

import pytest
from playwright.async_api import expect

from dinotable_protocol.errors import ErrorCode
from tests.browser.devices import HOME_NETWORK, WORDS, race
from tests.support.processes import Node

LOAD_PICTURES = """paths => Promise.all(paths.map(path => new Promise((onload, onerror) => {
  const src = new URL(document.documentElement.dataset.static + path, location);
  Object.assign(new Image(), {onload, onerror, src});
})))"""


async def visit_with_all_pictures(device, url):
    """The bytes that came over the network, headers included, by URL."""
    urls, sizes = {}, {}
    network = await device.page.context.new_cdp_session(device.page)
    network.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    await network.send("Network.enable")
    await device.page.goto(url)
    await device.screen("home")
    folder = files("dinotable_web") / "pictures"
    paths = [
        f"pictures/{kind}/{f.name}"
        for kind in ("animals", "icons")
        for f in (folder / kind).iterdir()
    ]
    await device.page.evaluate(LOAD_PICTURES, paths)
    await network.detach()
    return {urls[id]: size for id, size in sizes.items() if size}


async def test_the_first_visit_is_under_500_kb_and_the_next_comes_from_the_cache(devices, node):
    ada = await devices.open()
    first = await visit_with_all_pictures(ada, node.url)
    print(f"first visit: {sum(first.values())} bytes in {len(first)} answers")
    assert sum("/animals/" in url for url in first) == 55
    assert sum(first.values()) < 500_000
    second = await visit_with_all_pictures(ada, node.url)
    print(f"second visit: {sum(second.values())} bytes in {len(second)} answers")
    assert [url for url in second if "/static/" in url] == []


async def test_a_visitor_downloads_no_other_language_until_they_pick_it(devices, node):
    ada = await devices.open(language="uk")
    responses = []
    ada.page.on("response", lambda response: responses.append(response))
    await ada.page.goto(node.url)
    await ada.screen("home")
    bodies = [await response.body() for response in responses if "/pictures/" not in response.url]

    def bytes_with(code):
        fact = WORDS[code]["cards"]["mammuthus"]["fact"].encode()
        return sum(len(body) for body in bodies if fact in body)

    assert [code for code in WORDS if bytes_with(code) > 0] == ["uk"]
    await ada.find("select.picker").select_option("fr")
    await ada.page.get_by_role("button", name=WORDS["fr"]["album"]["title"]).click()
    await expect(ada.page.get_by_role("button", name="Mammouth")).to_be_visible()


def test_every_refusal_has_a_sentence():
    assert set(get_args(ErrorCode)) <= set(WORDS["en"]["errors"])


@pytest.mark.slow
async def test_a_new_release_is_picked_up_and_a_new_language_is_one_file(devices, tmp_path):
    with Node() as node:
        ada = await devices.open(node.url, language="it")
        await expect(ada.find("html")).to_have_attribute("lang", "en")
        await ada.screen("home")
        release = shutil.copytree(str(files("dinotable_web")), tmp_path / "dinotable_web")
        (release / "languages/it.json").write_text('{"howTo": {"title": "Come si gioca"}}')
        with (release / "styles/base.css").open("a") as styles:
            styles.write("body { order: 7 }")
        node.kill()
        node.environment["PYTHONPATH"] = str(tmp_path)
        node.start()
        await ada.page.goto(node.url)
        await expect(ada.page.get_by_role("button", name="Come si gioca")).to_be_visible()
        await expect(ada.find("main")).to_contain_text(WORDS["en"]["home"]["tagline"])
        await expect(ada.find("body")).to_have_css("order", "7")


@pytest.mark.slow
@pytest.mark.parametrize("lack", ["syntax", "feature"])
async def test_an_old_browser_gets_a_sentence_in_its_language(devices, node, lack):
    ada = await devices.open(language="de")
    if lack == "syntax":
        await ada.page.route(
            "**/app/visit.js", lambda r: r.fulfill(body="#", content_type="text/javascript")
        )
    else:
        await ada.page.add_init_script("delete Intl.ListFormat")
    await ada.page.goto(node.url)
    await ada.sees("app.cannotStart")
    if lack == "syntax":
        assert len(devices.faults) == 1
        devices.faults.clear()


@pytest.mark.slow
async def test_it_plays_with_no_voices_sound_storage_or_wake_lock(devices, node):
    bare = """
      for (const name of ["speechSynthesis", "SpeechSynthesisUtterance", "AudioContext"])
        delete window[name];
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("forbidden"); } });
    """
    site = f"http://{HOME_NETWORK}:{node.port}"
    ada, ben = await race(devices, node, site=site, device={"script": bare})
    assert (
        await ada.page.evaluate("['speechSynthesis' in window, 'wakeLock' in navigator]")
        == [False] * 2
    )
    await ada.press("play.sayAgain")
    await ada.pick(ben.free_cards()[0])
    await ben.event("card_taken")


@pytest.mark.slow
async def test_a_page_on_another_origin_imports_the_sdk_and_plays(devices, node):
    stranger = await devices.open(f"http://{HOME_NETWORK}:{node.port}/v1")
    script = """async site => {
      const { Room, createRoom } = await import(`${site}/v1/sdk.js`);
      const room = new Room(site, (await createRoom(site)).code);
      await room.join("Ada");
      await room.addBot();
      await room.start();
      return room.state.phase;
    }"""
    assert await stranger.page.evaluate(script, node.url) == "choosing"


@pytest.mark.slow
async def test_the_album_has_every_card_and_speaks_its_fact(devices, node):
    ada = await devices.open(node.url, language="pl")
    await ada.press("album.title")
    await expect(ada.find(".album-card")).to_have_count(55)
    await ada.use(ada.page.get_by_role("button", name="Trylobit"))
    for words in ("Elrathia", "1–5 g", "2–5 cm", "Kambr: 505–500 mln lat temu", "Ameryka Północna"):
        await expect(ada.find(".animal-page")).to_contain_text(words)
    seen = await ada.find(".page-turners .next").evaluate(
        """next => Array.from({length: 55}, () => {
          next.click();
          return document.querySelector(".portrait").textContent;
        })"""
    )
    assert sorted(seen) == sorted(card["fact"] for card in WORDS["pl"]["cards"].values())
    assert (await ada.spoken())[-1] == f"Trylobit. {WORDS['pl']['cards']['elrathia']['fact']}"
