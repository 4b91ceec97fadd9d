import ast
import subprocess
import sys

import dinotable_client
from tests.client.recorded import ROOT


def test_the_client_imports_nothing_of_the_server():
    imported = set()
    for path in (ROOT / "client" / "python" / "dinotable_client").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    ours = {"dinotable_client", "dinotable_protocol"}
    assert imported - sys.stdlib_module_names == ours | {"pydantic", "pydantic_core", "websockets"}


def test_robots_and_the_checker_come_without_network_code():
    parts = "dinotable_client.bots, dinotable_client.checker, dinotable_client.loadtest"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {parts}; assert 'websockets' not in sys.modules"],
        check=True,
    )


def test_every_public_name_can_be_imported():
    for name in dinotable_client.__all__:
        assert getattr(dinotable_client, name).__name__ == name
