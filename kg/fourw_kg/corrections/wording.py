"""How a correction is described."""

from fourw_kg.corrections.entry import Entry

_FIELDS = ("headline", "action", "agent", "patient", "time", "place", "importance")
_DONE = {
    "add": "Added from a post",
    "confirm": "Confirmed",
    "hold": "Held for review",
    "retract": "Retracted",
    "reject": "Rejected a participant",
    "retitle": "Changed the title",
}


def summary(entry: Entry) -> str:
    """What was done. It is published, so it never says whom a moment was wrongly put down to, or who was rejected."""
    was = entry.participant.name if entry.participant else ""
    match entry.kind:
        case "merge":
            return f"Merged with the name {was}" if was else "Merged with a second report of it"
        case "rename":
            return f"Renamed from {was}"
        case "retype":
            return f"Kind set to {entry.type}"
        case "relink":
            link = entry.becomes and (entry.becomes.article or entry.becomes.wikidata)
            return f"Linked to {link}" if link else "Unlinked"
        case "edit" | "reassign":
            fields = [name for name in _FIELDS if getattr(entry, name) is not None or name in entry.cleared]
            return f"Changed the {', '.join([*fields, *entry.details])}"
    return _DONE[entry.kind]


def sought(entry: Entry) -> str:
    """What the correction looks for."""
    if which := entry.moment:
        by = f" by {which.agent.name}" if which.agent else ""
        return f"{which.action or 'talk'}{by} at {which.time:%Y-%m-%d %H:%M:%S} UTC"
    if entry.kind == "retitle":
        return entry.name or "the title"
    return entry.participant.name if entry.participant else f"post {entry.post or '(forgotten)'}"
