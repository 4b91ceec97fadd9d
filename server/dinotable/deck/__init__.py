"""The 55 animals: their data from cards.csv, and their words from the browser's language files."""

import csv
import json
from importlib.resources import files
from typing import Any

from dinotable_protocol.deck import Card, Deck, Trait

BODY_TRAITS = (
    *("arms_2", "tentacles", "legs_2", "legs_4", "legs_6_plus"),
    *("fur", "scales", "wings", "fins", "teeth", "beak", "horns"),
)
PLACES = ("europe", "asia", "africa", "north_america", "south_america", "both_americas")


def load_languages() -> dict[str, Any]:
    """Each language file's content, by its code."""
    folder = files("dinotable_web") / "languages"
    found = sorted((f for f in folder.iterdir() if f.name.endswith(".json")), key=lambda f: f.name)
    return {file.name.removesuffix(".json"): json.loads(file.read_bytes()) for file in found}


def merged_with_english(words: dict[str, Any], english: dict[str, Any]) -> dict[str, Any]:
    """A language's texts, with the English one wherever a text is missing or empty."""
    merged = dict(words)
    for key, fallback in english.items():
        if not words.get(key):
            merged[key] = fallback
        elif isinstance(fallback, dict) and isinstance(words[key], dict):
            merged[key] = merged_with_english(words[key], fallback)
    return merged


def _text(languages: dict[str, Any], code: str, section: str, id: str, field: str) -> str:
    """One text of a card or a trait. Where a language lacks it, the English text stands in."""
    for candidate in (code, "en"):
        text: str | None = languages[candidate].get(section, {}).get(id, {}).get(field)
        if text:
            return text
    raise LookupError(f"languages/en.json lacks {section}.{id}.{field}")


def load_deck(static: str = "static/") -> Deck:
    """`static` is the path at which the browser client's files are served."""
    languages = load_languages()

    def texts(section: str, id: str, *fields: str) -> dict[str, Any]:
        return {
            field: {code: _text(languages, code, section, id, field) for code in languages}
            for field in fields
        }

    traits = [
        Trait(
            id=id,
            kind="body" if id in BODY_TRAITS else "place",
            icon=f"{static}pictures/icons/trait-{id}.svg",
            **texts("traits", id, "name", "question", "explanation"),
        )
        for id in BODY_TRAITS + PLACES
    ]
    rows = csv.DictReader((files(__name__) / "cards.csv").read_text("utf-8").splitlines())
    cards = [
        Card.model_validate(
            row
            | texts("cards", row["id"], "name", "fact")
            | {
                "traits": row["traits"].split(),
                "disputed": row["disputed"].split(),
                "picture": f"{static}pictures/animals/{row['id']}.svg",
            }
        )
        for row in rows
    ]
    return Deck(traits=traits, cards=cards)


def in_language(deck: Deck, code: str) -> Deck:
    """A copy of the deck that has the texts of one language only."""
    copy = deck.model_copy(deep=True)
    texts = [text for card in copy.cards for text in (card.name, card.fact)]
    texts += [text for t in copy.traits for text in (t.name, t.question, t.explanation)]
    for text in texts:
        for other in text.keys() - {code}:
            del text[other]
    return copy
