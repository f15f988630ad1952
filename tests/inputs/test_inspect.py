"""`fourw inspect`, its Python twin, and the page that documents them."""

import json
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from fourw.cli import main
from fourw.cli.inspect import command
from fourw.inspection import inspect
from fourw_tracking.inputs import formats
from fourw_tracking.inputs.messages import FORMATS

PAGE = (Path(__file__).parents[2] / "docs" / "inputs.md").read_text(encoding="utf-8")
CONTENT = "Sent;Who;Says\n03/04/2024 20:30;ana;Polls \x1b[2Jclose\n03/04/2024 20:31;bo;\n"
OPTIONS = ["--author-column", "who", "--text-column", "Says", "--timezone", "Europe/Rome", "--date-order", "day-first"]


def test_options_reach_the_reader_and_json_is_data(save):
    result = CliRunner().invoke(main, ["inspect", str(save(CONTENT)), *OPTIONS, "--format", "json"])
    found = json.loads(result.stdout)
    file = found["files"][0]
    assert file["columns"] == ["Sent", "Who", "Says"]
    assert file["mapping"] == {"time": "Sent", "text": "Says", "author": "Who"}
    assert file["first_rows"][1] == ["03/04/2024 20:31", "bo", None]
    assert file["skipped"] == [{"reason": "no text", "count": 1, "lines": [3], "unit": "line"}]
    assert (found["post_count"], found["begin"]) == (1, "2024-04-03T18:30:00+00:00")


def test_standard_input_and_a_safe_terminal():
    run = [sys.executable, "-c", "from fourw.cli import main; main()", "inspect", "-", *OPTIONS]
    shown = subprocess.run(run, input=CONTENT, capture_output=True, text=True, check=True).stdout
    assert "2024-04-03 18:30:00  ana: Polls  [2Jclose" in shown


def test_the_python_twin(save):
    found = inspect(save("time,text\n1717180200,RT @ana: a\n1717180200,RT @ana: a\n1717180260,@ana b\n"))
    assert (found.post_count, found.repeat_count, found.repost_count, found.reply_count) == (2, 1, 1, 1)
    assert (found.end - found.begin).seconds == 60


def test_the_documented_example(save):
    content, shown = re.search(r"```csv\n(.*?)```.*?\$ fourw inspect posts.csv\n(.*?)```", PAGE, re.DOTALL).groups()
    assert CliRunner().invoke(main, ["inspect", str(save(content))]).stdout == shown


def test_every_format_and_option_is_documented():
    others = {"log": "Chat logs", "delimited": "CSV", "workbook": "XLSX", "parquet": "Parquet", "feed": "RSS or Atom"}
    names = others | {module.__name__.rpartition(".")[2]: module.NAME for module in FORMATS}
    assert names.keys() == {path.stem for path in Path(formats.__file__).parent.glob("[a-z]*.py")}
    options = [name for parameter in command.params for name in parameter.opts if name.startswith("--")]
    assert [word for word in (*names.values(), *options) if word not in PAGE] == []
