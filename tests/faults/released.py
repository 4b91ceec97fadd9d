"""The released server, taken from this repository's history, and the fields that it knew."""

import json
import os
import subprocess
import sys
from pathlib import Path

from bench.history import PACKAGES, RELEASED, unpack
from tests.support.processes import Node


class Release:
    """Unpacks the released source into `folder`."""

    def __init__(self, folder):
        self._python_path = unpack(RELEASED, folder)
        self.folder = folder
        self._schema = json.loads((folder / "protocol/schema/server.json").read_bytes())
        shapes = (shape.get("properties", {}) for shape in self._schema["$defs"].values())
        self._types = {fields["type"].get("const") for fields in shapes if "type" in fields}

    def node(self, **flags):
        """A node that runs the released code, on today's interpreter and libraries."""
        node = Node(**flags)
        node.environment["PYTHONPATH"] = self._python_path
        # Today's packages are installed in this interpreter, and must not be the ones it finds.
        for package, path in PACKAGES.items():
            probe = [sys.executable, "-c", f"import {package}; print({package}.__file__)"]
            found = subprocess.check_output(probe, cwd=node.folder, env=node.environment, text=True)
            assert Path(found.strip()).is_relative_to(self.folder / path), f"it would run {found}"
        return node

    def run(self, script, *arguments):
        """Runs a program on the released packages, and returns what it printed."""
        environment = os.environ | {"PYTHONPATH": self._python_path}
        command = [sys.executable, script, *arguments]
        return subprocess.check_output(command, env=environment, text=True, timeout=120)

    def known_part(self, message):
        """A server's message, without the fields that were added after the release.

        Every released field keeps its value and its place, so the rest can be compared strictly.
        A message of a newer type keeps all of its own fields.
        """
        known = self._known_part(message, self._schema)
        return known if message["type"] in self._types else message | known

    def known_state(self, state):
        return self._known_part(state, self._schema["$defs"]["State"])

    def _known_part(self, value, schema):
        if not isinstance(value, dict | list):
            return value
        options = map(self._resolved, schema.get("oneOf") or schema.get("anyOf") or [schema])
        shape = next((option for option in options if _describes(option, value)), None)
        assert shape, f"the released schema has no place for {value}"
        if isinstance(value, list):
            return [self._known_part(item, shape["items"]) for item in value]
        # An object with no named fields is a map, such as the hands by player.
        fields = shape.get("properties") or dict.fromkeys(value, shape["additionalProperties"])
        return {
            name: self._known_part(inner, fields[name])
            for name, inner in value.items()
            if name in fields
        }

    def _resolved(self, schema):
        if "$ref" in schema:
            return self._schema["$defs"][schema["$ref"].removeprefix("#/$defs/")]
        return schema


def _describes(schema, value):
    """Objects are told apart by their constant fields, such as `type` and `kind`."""
    if isinstance(value, list):
        return schema.get("type") == "array"
    fields = schema.get("properties", {})
    tags = {name: field["const"] for name, field in fields.items() if "const" in field}
    return schema.get("type") == "object" and tags.items() <= value.items()
