"""Saying who reviews: by name on an open desk, and by password where accounts are on."""

from fastapi import APIRouter, Response

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.web.auth import accounts
from orbench_etl.web.auth.session import LOGIN_COOKIE, Anyone, Member
from orbench_etl.web.errors import describe
from orbench_etl.web.pages import QUEUE, own_path, page, redirect

router = APIRouter()


@router.get("/name")
def name_form(visit: Member) -> Response:
    if visit.access.require_login:
        return redirect(visit, QUEUE)
    return page(visit, "name.html", action=f"{QUEUE}/name", carried=[])


@router.post("/name")
def give_name(visit: Member) -> Response:
    """Every form may carry the name, so the visit has taken it already."""
    return redirect(visit, own_path(visit.text("next")))


@router.get("/login")
def login_form(visit: Anyone) -> Response:
    if visit.name or not visit.access.require_login:
        return redirect(visit, own_path(visit.query("next")))
    return page(visit, "login.html", next=visit.query("next"), lost=[])


@router.post("/login")
def sign_in(visit: Anyone) -> Response:
    if not visit.access.require_login:
        return redirect(visit, QUEUE)
    address = visit.request.client.host if visit.request.client else ""
    try:
        token = accounts.sign_in(visit.home, visit.text("name"), str(visit.form.get("password", "")), address)
    except OrbenchError as error:
        message, status = describe(error)
        response = page(visit, "login.html", status=status, error=message, next=visit.text("next"), lost=[])
        if isinstance(error, accounts.ThrottledError):
            response.headers["Retry-After"] = str(error.seconds)
        return response
    response = redirect(visit, own_path(visit.text("next")))
    visit.set_cookie(response, LOGIN_COOKIE, token, int(accounts.LOGIN_LIFETIME.total_seconds()))
    return response


@router.post("/logout")
def sign_out(visit: Anyone) -> Response:
    accounts.sign_out(visit.home, visit.request.cookies.get(LOGIN_COOKIE, ""))
    response = redirect(visit, f"{QUEUE}/login")
    response.delete_cookie(LOGIN_COOKIE)
    return response
