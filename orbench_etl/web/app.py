"""The server: the latest release at `/`, the read API at `/api/v1`, and the review desk at `/review`."""

from fastapi import FastAPI

from orbench_etl.store.home import Home
from orbench_etl.web.api.routes import api_app
from orbench_etl.web.auth.access import AccessPolicy
from orbench_etl.web.auth.session import MEMBERS_ONLY
from orbench_etl.web.errors import explain_errors
from orbench_etl.web.guards import Guards
from orbench_etl.web.pages import QUEUE
from orbench_etl.web.routes import (
    archive,
    claims,
    decisions,
    documents,
    exhibits,
    models,
    overview,
    public,
    queue,
    sign_in,
    uploads,
)


def create_app(home: Home, access: AccessPolicy) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.home, app.state.access = home, access
    app.mount("/api/v1", api_app(home))
    app.include_router(sign_in.router, prefix=QUEUE)
    # The guard is given here, so that a route added later cannot forget it.
    for module in (queue, claims, decisions, documents, exhibits, uploads, models, archive, overview):
        app.include_router(module.router, prefix=QUEUE, dependencies=[MEMBERS_ONLY])
    app.include_router(public.router)
    explain_errors(app)
    app.add_middleware(Guards, access=access)
    return app
