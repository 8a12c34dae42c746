"""The options that a file was read with, as a link parameter."""

import json
from dataclasses import asdict

from regviz.data.reading import ReadOptions
from regviz.scenes.state.workspace import Query


def options_to_query(options: ReadOptions) -> list[str]:
    given = {name: value for name, value in asdict(options).items() if value not in (None, ())}
    return [json.dumps(given, separators=(",", ":"))] if given else []


def options_from_query(query: Query) -> ReadOptions:
    """Raises ValueError if the link's options are malformed."""
    try:
        return ReadOptions(**json.loads(query.get("read", ["{}"])[-1]))
    except (TypeError, AttributeError) as error:
        raise ValueError("malformed options") from error
