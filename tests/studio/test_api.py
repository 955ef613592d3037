import base64
import io
import json
import socket

import pytest
from fastapi.testclient import TestClient
from fontTools.ttLib import TTFont
from PIL import Image

import fontforge_ai
from fontforge_ai.studio import guard
from fontforge_ai.studio.api import create_app
from fontforge_ai.studio.workshop import Workshop
from tests.drawing import written


def picture(char, **manner):
    Image.fromarray(255 - written(char, **manner)[0]).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def start(tmp_path, reader):
    return lambda: TestClient(create_app(Workshop(tmp_path / "work", reader)), "http://127.0.0.1:8765")


@pytest.fixture
def client(start):
    client = start()
    for char in "永和九":
        client.post("/api/files", files={"file": (f"{char}.png", picture(char))}).raise_for_status()
    return client


def samples(response):
    return [(sample["char"], sample["dropped"]) for sample in response.json()["samples"]]


def drawing_of(font, char):
    font = TTFont(font)
    return font["glyf"][font.getBestCmap()[ord(char)]].coordinates.array


def trial(client, text):
    return io.BytesIO(base64.b64decode(client.post("/api/trial", json={"text": text}).json()["font"]))


def test_corrections_survive_a_restart_and_make_font_gives_what_was_tried(client, start, tmp_path):
    keys = [sample["key"] for sample in client.get("/api/state").json()["samples"]]
    client.post(f"/api/samples/{keys[1]}/used", json={"used": False})
    client.post(f"/api/samples/{keys[2]}/label", json={"char": "丸"})
    client.post("/api/settings", json={"weight": 1.3, "name": "<b>我</b>"})
    before = drawing_of(trial(client, "你"), "你")
    client.post("/api/redraw", json={"char": "你"})
    client.post("/api/files", files={"file": ("和.png", picture("和"))})
    assert samples(start().get("/api/state")) == [("永", None), ("和", "dropped by you"), ("丸", None)]
    (charset := tmp_path / "chars.txt").write_text("你", encoding="utf-8")
    made = fontforge_ai.make_font([tmp_path / "work"], tmp_path / "font.ttf", charsets=[charset])
    assert (made.name, made.written) == ("<b>我</b>", "丸永")
    assert drawing_of(made.path, "你") == drawing_of(trial(client, "你"), "你") != before


def test_a_drawing_replaces_its_character_unless_it_is_another(client):
    def draw(ink):
        return client.post("/api/drawings", files={"file": ("blob", ink)}, data={"char": "永"})

    assert samples(draw(picture("龙")))[::3] == [("永", None), ("永", "looks more like 龙")]
    assert samples(draw(picture("永", lean=0.2)))[::4] == [("永", "written again"), ("永", None)]


def test_a_trial_font_holds_only_what_is_shown(client):
    assert set(map(chr, TTFont(trial(client, "永你a🙂")).getBestCmap())) == set("永你a \u00a0\u3000")
    assert client.post("/api/trial", json={"text": "\n🙂"}).status_code == 200


@pytest.mark.parametrize("name", ["notes.jpg", "../../<b>notes.txt", "notes.pdf"])
def test_a_bad_file_gets_the_command_lines_message_and_costs_nothing(client, tmp_path, name):
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    response = client.post("/api/files", files={"file": (name, b"not a picture")})
    assert response.status_code == 400
    assert response.json()["error"].startswith((f"{name} is not a picture.", f"{name} is damaged, or is not a PDF."))
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("settings", {"weight": 9}),
        ("settings", {"name": "x" * 30}),
        ("redraw", {"char": "你好"}),
        ("trial", {"text": "你" * 501}),
        ("samples/absent/used", {"used": True}),
        ("font.exe", {}),
    ],
)
def test_a_bad_request_gets_a_message(start, path, body):
    response = start().post(f"/api/{path}", json=body)
    assert response.status_code == 400
    assert response.json()["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example:8765"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(start, headers):
    assert start().get("/api/state", headers=headers).status_code == 403


def test_uploads_are_bounded(start, monkeypatch):
    monkeypatch.setattr(guard, "MOST_MEGABYTES", 1)
    assert start().post("/api/files", files={"file": ("big.png", bytes(10**6))}).status_code == 413
    assert start().post("/api/files", content=iter([b"unstated"])).status_code == 411


def test_a_busy_port_and_a_folder_in_other_use_are_refused(tmp_path, run):
    (tmp_path / "thesis.doc").touch()
    assert "holds other files" in run("studio", tmp_path, "--port", 0).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in run("studio", tmp_path / "new", "--port", taken.getsockname()[1]).stderr


@pytest.mark.parametrize(("index", "message"), [({"format": 99}, "Upgrade"), ({"format": 1}, "damaged")])
def test_a_newer_or_damaged_folder_is_refused_and_left_alone(tmp_path, run, index, message):
    (tmp_path / "studio.json").write_text(json.dumps(index))
    assert message in run("studio", tmp_path, "--port", 0).stderr
    assert json.loads((tmp_path / "studio.json").read_text()) == index
