"""The routes behind the explorer's correction forms."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel

from fourw_api.explorer.builder import Builder
from fourw_api.explorer.key import needing
from fourw_kg.archive import Folder
from fourw_kg.corrections import asking
from fourw_kg.corrections.changes import rules_of
from fourw_kg.corrections.corrector import Corrector
from fourw_kg.corrections.desk import Listed
from fourw_ontology.moment import Moment


class Form(BaseModel):
    story: str | None = None
    timezone: str | None = None
    note: str | None = None


class ParticipantForm(Form):
    kind: Literal["merge", "rename", "retype", "relink", "reject"]
    participant: str
    value: str = ""


class Fields(BaseModel):
    """The fields of a moment that the journalist changed."""

    headline: str | None = None
    action: str | None = None
    agent: str | None = None
    patient: str | None = None
    place: str | None = None
    new: bool = False
    time: str | None = None
    importance: float | None = None
    details: dict[str, str] = {}


class MomentForm(Form):
    kind: Literal["edit", "reassign", "confirm", "hold", "retract", "merge"]
    moment: str
    seen: str  # The headline on the journalist's screen. A live story may have changed it since.
    anyway: bool = False  # Whether they were shown the words of a withdrawn report.
    changes: Fields = Fields()
    into: str = ""


class TitleForm(Form):
    title: str


class PostForm(Form):
    post: str
    changes: Fields


def router(folder: Folder, builder: Builder, write_key: str) -> APIRouter:
    routes = APIRouter(prefix="/explorer/corrections", dependencies=needing(write_key))

    def corrector(form: Form) -> Corrector:
        return Corrector(folder, story=form.story, timezone=form.timezone)

    @routes.get("")
    def history() -> list[Listed]:
        return Corrector(folder).history()

    @routes.get("/actions")
    def actions(story: str) -> list[dict[str, Any]]:
        rules = rules_of(folder.story(story), folder.recipe(story)).values()
        return [{"notation": r.action.notation, "label": r.action.label, "slots": r.slots} for r in rules]

    @routes.get("/moment")
    def whole(story: str, moment: str) -> Moment:
        """What confirming would publish, which the page does not hold for a withdrawn report."""
        return asking.moment(moment, [folder.replayed(folder.story(story), folder.corrections(story)).story], None)[1]

    @routes.post("/participant")
    def participant(form: ParticipantForm) -> list[Listed]:
        one = corrector(form)
        if form.kind == "reject":
            return one.reject(form.participant, note=form.note)
        method = {"merge": one.merge, "rename": one.rename, "retype": one.retype, "relink": one.relink}[form.kind]
        return method(form.participant, form.value, note=form.note)

    @routes.post("/moment")
    def moment(form: MomentForm) -> list[Listed]:
        one, changes = corrector(form), form.changes
        seen = replace(asking.moment(form.moment, folder.stories(), None)[1], headline=form.seen)
        if form.kind == "edit":
            return one.edit(seen, note=form.note, **changes.model_dump())
        if form.kind == "reassign":
            return one.reassign(seen, changes.agent, patient=changes.patient, new=changes.new, note=form.note)
        if form.kind == "merge":
            return one.merge_moments(seen, form.into, note=form.note)
        if form.kind == "confirm":
            return one.confirm(seen, anyway=form.anyway, note=form.note)
        return (one.hold if form.kind == "hold" else one.retract)(seen, note=form.note)

    @routes.post("/post")
    def add(form: PostForm) -> list[Listed]:
        return corrector(form).add(form.post, note=form.note, **form.changes.model_dump())

    @routes.post("/title")
    def retitle(form: TitleForm) -> list[Listed]:
        return corrector(form).retitle(form.title, note=form.note)

    @routes.delete("/story")
    def remove(name: str) -> None:
        builder.remove(name)

    @routes.delete("/{number}")
    def undo(number: int) -> list[Listed]:
        return Corrector(folder).undo(number)

    return routes
