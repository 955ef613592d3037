"""Keep other sites away from the handwriting. A page in the same browser can send requests to 127.0.0.1."""

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MOST_MEGABYTES = 100
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def guard(request: Request, serve: Callable[[Request], Awaitable[Response]]) -> Response:
    response = _refusal(request) or await serve(request)
    response.headers.update(HEADERS)
    return response


def refused(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


def _refusal(request: Request) -> Response | None:
    headers, host = request.headers, request.headers.get("host", "")
    # The host matters because another site's name can be made to resolve to this machine.
    if (
        host.partition(":")[0] not in ("127.0.0.1", "localhost")
        or headers.get("origin", f"http://{host}") != f"http://{host}"
    ):
        return refused(403, "The studio answers only its own page.")
    if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and request.url.path != "/":
        return refused(403, "The studio answers only its own page.")
    if "transfer-encoding" in headers:
        return refused(411, "An upload must state its length.")
    if int(headers.get("content-length", 0)) > MOST_MEGABYTES * 10**6:
        return refused(413, f"The file is larger than {MOST_MEGABYTES} MB. Reduce it; 300 dpi is enough.")
    return None
