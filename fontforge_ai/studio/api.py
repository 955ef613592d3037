"""The studio's routes."""

import base64
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Body, FastAPI, Form, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from ..errors import InputError
from ..sheet.printing import template
from .guard import guard, refused
from .workshop import Workshop

LONGEST_TRIAL, LONGEST_TEXT = 500, 20_000
Suffix = Literal["ttf", "otf", "woff2", "mobileconfig"]
State = dict[str, Any]


class Changes(BaseModel):
    name: str | None = Field(None, max_length=100)
    neatness: float | None = None
    weight: float | None = None
    trial: str | None = Field(None, max_length=LONGEST_TRIAL)


def create_app(workshop: Workshop) -> FastAPI:
    app = FastAPI(openapi_url=None)  # its documentation pages would load scripts from the network
    app.middleware("http")(guard)
    app.add_exception_handler(InputError, lambda _, error: refused(400, str(error)))
    app.add_exception_handler(
        RequestValidationError, lambda *_: refused(400, "That is too long, or not of the right kind.")
    )
    turn = threading.Lock()
    _add_sample_routes(app, workshop, turn)
    _add_font_routes(app, workshop, turn)
    app.mount("/", StaticFiles(packages=[(__package__, "page")], html=True))
    return app


def _add_sample_routes(app: FastAPI, workshop: Workshop, turn: threading.Lock) -> None:
    def after(action: Callable[[], object]) -> State:
        with turn:
            action()
            return workshop.state()

    @app.get("/api/state")
    def state() -> State:
        return after(lambda: None)

    @app.post("/api/files")
    def add_file(file: UploadFile, text: Annotated[str, Form(max_length=LONGEST_TEXT)] = "") -> State:
        return after(lambda: workshop.add_file(file.filename or "The file", file.file.read(), text.strip() or None))

    @app.post("/api/drawings")
    def add_drawing(file: UploadFile, char: Annotated[str, Form()] = "") -> State:
        return after(lambda: workshop.add_drawing(char, file.file.read()))

    @app.post("/api/samples/{key}/label")
    def relabel(key: str, char: Annotated[str, Body(embed=True)]) -> State:
        return after(lambda: workshop.relabel(key, char))

    @app.post("/api/samples/{key}/used")
    def set_used(key: str, used: Annotated[bool, Body(embed=True)]) -> State:
        return after(lambda: workshop.set_used(key, used))

    @app.post("/api/redraw")
    def redraw(char: Annotated[str, Body(embed=True)]) -> State:
        return after(lambda: workshop.redraw(char))

    @app.post("/api/settings")
    def configure(changes: Changes) -> State:
        return after(lambda: workshop.configure(**changes.model_dump(exclude_none=True)))

    @app.get("/api/samples/{key}.png")
    def tile(key: str) -> Response:
        return Response(workshop.tile(key), media_type="image/png")

    @app.get("/api/sheet.pdf")
    def sheet() -> Response:
        with tempfile.TemporaryDirectory() as scratch:
            return Response(template(Path(scratch) / "sheet.pdf").path.read_bytes(), media_type="application/pdf")


def _add_font_routes(app: FastAPI, workshop: Workshop, turn: threading.Lock) -> None:
    built = {"share": 0.0}

    @app.post("/api/trial")
    def trial(text: Annotated[str, Body(embed=True, max_length=LONGEST_TRIAL)]) -> dict[str, str]:
        with turn:
            font, chars = workshop.trial_font(text)
        return {"font": base64.b64encode(font).decode(), "chars": chars}

    @app.post("/api/font.{suffix}")
    def build(suffix: Suffix) -> dict[str, str]:
        built["share"] = 0
        with turn:
            made = workshop.build(f".{suffix}", lambda _, share: built.update(share=share))
        return {"name": made.name}

    @app.get("/api/progress")
    def progress() -> dict[str, float]:
        return built

    @app.get("/api/font.{suffix}")
    def download(suffix: Suffix) -> Response:
        if not (path := workshop.font_path(f".{suffix}")).is_file():
            return refused(404, "The font has not been made yet.")
        return FileResponse(path, media_type="application/octet-stream")
