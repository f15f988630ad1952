"""The named questions, one route each."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter, Request, Response

from fourw_api.models import FAILURES, RESULTS, QuestionItem, values
from fourw_api.running import Query, Runner
from fourw_kg.questions import QUESTIONS, Question, check, meant


def router(runner: Runner) -> APIRouter:
    routes = APIRouter(prefix="/api/questions", tags=["Questions"], responses=FAILURES)

    @routes.get("")
    async def questions() -> list[QuestionItem]:
        """The questions, with their SPARQL and parameters."""
        return [QuestionItem(**values(question)) for question in QUESTIONS.values()]

    for question in QUESTIONS.values():
        parameters = [
            {"name": p.name, "in": "query", "required": p.required, "description": p.help, "schema": {"type": "string"}}
            for p in question.parameters
        ]
        routes.add_api_route(
            f"/{question.name}",
            _asking(question, runner),
            operation_id=question.name,
            summary=question.title,
            responses=RESULTS,
            response_class=Response,
            openapi_extra={"parameters": parameters},
        )
    return routes


def _asking(question: Question, runner: Runner) -> Callable[[Request], Awaitable[Response]]:
    async def ask(request: Request) -> Response:
        given = {name: text for name, text in request.query_params.items() if name != "token"}

        def prepare() -> Query:
            check(runner.folder, question.name, given)
            bindings = question.bindings(meant(runner.folder, given))
            return Query(question.quickest(bindings), bindings, is_common=question.is_whole(bindings))

        return await runner.respond(request, prepare)

    return ask
