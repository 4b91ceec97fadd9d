"""Quick stand-ins for the protocol's models. This is a trick for speed.

Most events carry the whole state. To validate that with pydantic, only to turn it into JSON, costs
several times as much as all else in such an event. So views are built of msgspec structs, which are
made here from the models and have the same fields, order and defaults. A struct refuses a missing
or unknown field, and mypy checks its values as it would for the model.
"""

from typing import Any, TypeVar, cast

import msgspec
from pydantic.fields import FieldInfo

from dinotable_protocol.base import Open

Model = TypeVar("Model", bound=Open)


def plain(model: type[Model]) -> type[Model]:
    """Return a stand-in for the model. It has the model's fields, but none of its methods."""
    fields = [(name, Any, _default(field)) for name, field in model.model_fields.items()]
    return cast(type[Model], msgspec.defstruct(model.__name__, fields, kw_only=True, gc=False))


def _default(field: FieldInfo) -> object:
    return (
        msgspec.NODEFAULT if field.is_required() else field.get_default(call_default_factory=True)
    )


def _model_as_json(model: Open) -> msgspec.Raw:
    return msgspec.Raw(model.encode())


# This takes any mixture of stand-ins, real models and built-in values.
encode = msgspec.json.Encoder(enc_hook=_model_as_json).encode
