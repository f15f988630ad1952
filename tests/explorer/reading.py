"""Reading the page as a person does."""

import csv
from itertools import combinations
from pathlib import Path
from tempfile import mkdtemp

from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"width": 1400, "height": 1300}
PHONE = {"width": 360, "height": 740}


def headlines(tab):
    return tab.locator("#feed h4").all_inner_texts()


def labels(tab, selector="#graph-labels button"):
    """Each label's text, and its box on the screen."""
    boxes = "nodes => nodes.map(node => [node.textContent, node.getBoundingClientRect().toJSON()])"
    return tab.locator(selector).evaluate_all(boxes)


def piled_up(boxes):
    return [
        (name, other_name)
        for (name, one), (other_name, other) in combinations(boxes, 2)
        if min(one["right"], other["right"]) - max(one["left"], other["left"]) > 0.5
        and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 0.5
    ]


def saved(tab, choice):
    """The file that a choice in the Save menu gives."""
    tab.locator("#save summary").click()
    button = tab.get_by_role("button", name=choice, exact=True)
    if tab.context.browser.browser_type.name == "chromium":
        with tab.expect_download() as download:
            button.click()
        return download.value.path()
    # Playwright never gets a download from Firefox, so the file is taken as the page hands it over.
    tab.evaluate(
        "() => { window.handed = new Promise(keep => { URL.createObjectURL = file => keep(file) ?? 'data:,' }) }"
    )
    button.click()
    path = Path(mkdtemp(), "saved")
    path.write_bytes(bytes(tab.evaluate("async () => [...await (await handed).bytes()]")))
    return path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def violations(tab):
    """Everything that axe-core finds, serious or not."""
    found = Axe().run(tab).response["violations"]
    return [(fault["id"], node["target"], node["failureSummary"]) for fault in found for node in fault["nodes"]]
