"""Saying who reviews: by name on an open desk, and by password where accounts are on."""

from fastapi import APIRouter, Response

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.web.auth import accounts
from orbench_etl.web.auth.session import LOGIN_COOKIE, Anyone, Member
from orbench_etl.web.errors import describe
from orbench_etl.web.pages import QUEUE, own_path, page, redirect

router = APIRouter()


@router.get("/name")
def name_form(request: Member) -> Response:
    if request.access.require_login:
        return redirect(request, QUEUE)
    return page(request, "name.html", action=f"{QUEUE}/name", carried=[])


@router.post("/name")
def give_name(request: Member) -> Response:
    """Every form may carry the name, so the request has taken it already."""
    return redirect(request, own_path(request.text("next")))


@router.get("/login")
def login_form(request: Anyone) -> Response:
    if request.name or not request.access.require_login:
        return redirect(request, own_path(request.query("next")))
    return page(request, "login.html", next=request.query("next"), lost=[])


@router.post("/login")
def sign_in(request: Anyone) -> Response:
    if not request.access.require_login:
        return redirect(request, QUEUE)
    earlier = request.http.cookies.get(LOGIN_COOKIE, "")
    if request.name and accounts.is_same_name(request.name, request.text("name")):
        return redirect(request, own_path(request.text("next")))  # A new login would void the other tabs' forms.
    address = request.http.client.host if request.http.client else ""
    try:
        token = accounts.sign_in(request.home, request.text("name"), str(request.form.get("password", "")), address)
    except OrbenchError as error:
        message, status = describe(error)
        response = page(request, "login.html", status=status, error=message, next=request.text("next"), lost=[])
        if isinstance(error, accounts.ThrottledError):
            response.headers["Retry-After"] = str(error.seconds)
        return response
    accounts.sign_out(request.home, earlier)
    response = redirect(request, own_path(request.text("next")))
    request.set_cookie(response, LOGIN_COOKIE, token, int(accounts.LOGIN_LIFETIME.total_seconds()))
    return response


@router.post("/logout")
def sign_out(request: Anyone) -> Response:
    accounts.sign_out(request.home, request.http.cookies.get(LOGIN_COOKIE, ""))
    response = redirect(request, f"{QUEUE}/login")
    response.delete_cookie(LOGIN_COOKIE)
    response.headers["Clear-Site-Data"] = '"cache"'
    return response
