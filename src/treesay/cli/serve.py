"""`treesay serve`."""

import socket
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from treesay.cli.output import note
from treesay.errors import TreesayError, TreeWarning, require
from treesay.language import DEFAULT
from treesay.ready import list_languages


def serve(
    model: Annotated[
        list[str] | None,
        Option(
            "--model",
            "-m",
            metavar="[NAME=]MODEL",
            help="A model file or a language's code. Repeatable. Default: every ready model.",
        ),
    ] = None,
    host: Annotated[
        str,
        Option(metavar="ADDRESS", help="Where to listen. The default admits only this machine."),
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8000,
) -> None:
    """Keep models in memory behind an HTTP API, with a playground at /.

    A request names a model by NAME, which by default is its file's name without the extension.
    A ready model is loaded when it is first used.
    """
    paths = _named(model or [DEFAULT, *(code for code in list_languages() if code != DEFAULT)])
    require("fastapi", "serve")
    uvicorn = require("uvicorn", "serve")
    from treesay.server.app import create_app
    from treesay.server.service import Service

    with _listen(host, port) as listener, warnings.catch_warnings():
        warnings.simplefilter("ignore", TreeWarning)  # They are in the answers.
        app = create_app(Service(paths))
        address = f"[{host}]" if ":" in host else host
        note(f"serving {', '.join(paths)} at http://{address}:{listener.getsockname()[1]}/")
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _named(models: Sequence[str]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for model in models:
        name, equals, path = model.partition("=")
        if not (name and equals) or Path(model).exists():
            name, path = Path(model).stem, model
        if name in paths:
            raise BadParameter(f"two models are named {name}; use NAME=MODEL", param_hint="-m")
        paths[name] = path
    return paths


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = f"cannot listen on {host}, port {port} ({error})"
        raise TreesayError(cause, "choose another --port or --host") from error
    # Connections inherit this. Without it, each answer would wait for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
