"""The `studio` job: serve the page on this machine alone."""

import mimetypes
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from ..errors import InputError
from ..hand.options import Options
from ..make import ready_reader
from .api import create_app
from .workshop import Workshop

HOST = "127.0.0.1"


def serve(folder: Path, port: int, model: Path | None, device: str | None, announce: Callable[[str], None]) -> None:
    """Until interrupted. `announce` is given the address once it can be opened."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        raise InputError(
            f"Port {port} is in use or not allowed. Is a studio open already? If not, try another --port."
        ) from None
    with listener:
        app = create_app(Workshop(folder, ready_reader(model, device, Options())))
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which modules refuse
        announce(f"http://{HOST}:{listener.getsockname()[1]}/")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run([listener])
