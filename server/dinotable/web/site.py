"""The browser client's files, read once and served from memory.

Their URLs contain a hash of all the files, so a browser may cache them for ever. The HTML page is
revalidated on every visit, and after an upgrade it points to the new hash. Every URL is relative,
so the site works under any sub-path of a proxy.
"""

import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from dinotable.deck import in_language, load_languages, merged_with_english
from dinotable_protocol.deck import Deck
from dinotable_protocol.errors import Refusal

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
# In Accept-Encoding, "gzip;q=0" means that gzip is not accepted.
_ACCEPTS_GZIP = re.compile(r"gzip(?!\s*;\s*q=0\.?0*(?![.\d]))", re.IGNORECASE)
_CACHE_FOREVER = "public, max-age=31536000, immutable"


class File:
    def __init__(self, body: bytes, suffix: str) -> None:
        self.body = body
        self._media_type = _MEDIA_TYPES[suffix]
        self._etag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'

    @cached_property
    def _zipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def response(self, request: Request, cache: str = "no-cache") -> Response:
        headers = {
            "Cache-Control": cache,
            "ETag": self._etag,
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        if self._etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if _ACCEPTS_GZIP.search(request.headers.get("accept-encoding", "")):
            headers["Content-Encoding"] = "gzip"
            return Response(self._zipped, headers=headers, media_type=self._media_type)
        return Response(self.body, headers=headers, media_type=self._media_type)

    async def serve(self, request: Request) -> Response:
        return self.response(request)


class Site:
    def __init__(self) -> None:
        self.files = dict(_read(files("dinotable_web")))
        languages = load_languages()
        for code, words in languages.items():
            merged = merged_with_english(words, languages["en"])
            text = json.dumps(merged, ensure_ascii=False, separators=(",", ":"))
            self.files[f"languages/{code}.json"] = File(text.encode(), ".json")
        digest = hashlib.sha256()
        for path, file in self.files.items():
            digest.update(path.encode() + file.body)
        self._release = digest.hexdigest()[:10]
        self.static = f"static/{self._release}/"
        self.languages = list(languages)
        # Links are relative, so there is one page for each depth: /, /r/CODE and /r/CODE/.
        self._pages = [
            self._render_template("index.html", root) for root in ("./", "../", "../../")
        ]
        self.manifest = self._render_template("manifest.webmanifest", "./")

    async def page(self, request: Request) -> Response:
        path: str = request.scope["path"]
        response = self._pages[path.count("/") - 1].response(request)
        # Before Safari 15.4, 'self' does not cover a site's own sockets.
        host = request.headers.get("host", "")
        sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
        response.headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    async def file(self, request: Request) -> Response:
        """Serve a static file.

        During a rolling upgrade, a page may ask for the file of another release. It gets ours, but
        must not cache it under that release's URL.
        """
        file = self.files.get(request.path_params["path"])
        if file is None:
            raise Refusal("not_found", "there is no such file")
        current = request.path_params["release"] == self._release
        return file.response(request, _CACHE_FOREVER if current else "no-store")

    def _render_template(self, name: str, root: str) -> File:
        text = self.files[name].body.decode()
        languages = " ".join(self.languages)
        blanks = {"root": root, "static": root + self.static, "languages": languages}
        for blank, value in blanks.items():
            text = text.replace("{{" + blank + "}}", value)
        return File(text.encode(), PurePosixPath(name).suffix)


class DeckFiles:
    """The deck with the texts of every language, or of the one that `?language=` names."""

    def __init__(self, deck: Deck, languages: list[str]) -> None:
        self._whole = File(deck.encode(), ".json")
        self._by_language = {
            code.lower(): File(in_language(deck, code).encode(), ".json") for code in languages
        }

    async def serve(self, request: Request) -> Response:
        code = request.query_params.get("language")
        file = self._whole if code is None else self._by_language.get(code.strip().lower())
        if file is None:
            raise Refusal("bad_message", f"language: must be one of {', '.join(self._by_language)}")
        return file.response(request)


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, File]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        suffix = PurePosixPath(entry.name).suffix
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif suffix in _MEDIA_TYPES:
            yield prefix + entry.name, File(entry.read_bytes(), suffix)
