"""The protocol in its standard forms, generated from the models.

`python -m dinotable_protocol.schema` writes them to `protocol/schema/`.
"""

from dinotable_protocol.schema.asyncapi import asyncapi
from dinotable_protocol.schema.definitions import Json
from dinotable_protocol.schema.for_generators import types_openapi, types_schema
from dinotable_protocol.schema.json_schema import client_schema, server_schema
from dinotable_protocol.schema.openapi import openapi


def documents() -> dict[str, Json]:
    """Each document by its name under `/v1/schema/`. Built anew on each call, so keep it."""
    return {
        "client.json": client_schema(),
        "server.json": server_schema(),
        "asyncapi.json": asyncapi(),
        "openapi.json": openapi(),
        "types.json": types_schema(),
        "types.openapi.json": types_openapi(),
    }
