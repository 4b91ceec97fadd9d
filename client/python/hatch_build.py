"""Adds the protocol's models to the client's wheel and sdist.

In a checkout the models lie outside this folder. An sdist has a copy of them beside this file, so
a fixed path in pyproject.toml could not serve both. A symbolic link would, but Git on Windows
checks one out as a text file.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MODELS = "dinotable_protocol"


class AddModels(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not Path(self.root, MODELS).is_dir():
            build_data["force_include"][f"../../protocol/{MODELS}"] = MODELS
