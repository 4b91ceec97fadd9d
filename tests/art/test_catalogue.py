"""The pictures in the browser client are the ones that the source draws."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from art.catalogue import FOLDERS, PICTURES, drawings
from art.kit import MAX_BYTES

ICONS_BUDGET = 190_000

every_folder = pytest.mark.parametrize("folder", FOLDERS)


def committed(folder):
    return {path.name: path.read_bytes() for path in (PICTURES / folder).iterdir()}


@every_folder
def test_every_picture_is_exactly_what_its_source_draws(folder):
    files = committed(folder)
    stale = [d.name for d in drawings(folder) if files.get(f"{d.name}.svg") != d.svg().encode()]
    assert not stale, "run `PYTHONPATH=client python -m art`"


@every_folder
def test_every_file_has_exactly_one_source(folder):
    sources = Counter(f"{d.name}.svg" for d in drawings(folder))
    assert sources
    assert sources == dict.fromkeys(committed(folder), 1)


@every_folder
def test_every_picture_is_under_12_kb(folder):
    assert not [name for name, svg in committed(folder).items() if len(svg) >= MAX_BYTES]


@every_folder
def test_every_picture_is_a_square_of_plain_shapes_that_needs_no_font_or_style(folder):
    plain = {"svg", "g", "defs", "clipPath", "use", "path", "circle", "ellipse", "rect"}
    for name, svg in committed(folder).items():
        root = ElementTree.fromstring(svg)
        assert root.get("viewBox") == "0 0 400 400", name
        assert {element.tag.partition("}")[2] for element in root.iter()} <= plain, name
        assert not any("style" in element.attrib for element in root.iter()), name


def test_the_icons_together_keep_to_their_share_of_the_first_visit():
    assert sum(map(len, committed("icons").values())) < ICONS_BUDGET
