"""Tables as an Office Open XML workbook. Polars writes the cells, since libraries make a Python call for each."""

from collections.abc import Mapping
from string import ascii_uppercase as letters
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

import polars as pl

from fourw_kg.text import UNPRINTABLE

_MOST_LETTERS = 32_767  # Excel's limit.
_DAYS_TO_1970 = 25_569  # From the start of Excel's calendar.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_WIDE = {"headline", "summary", "text", "note"}

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
_BOLD, _TIME = ' s="1"', ' s="2"'  # Positions among the cell formats below.
_STYLES = f"""<styleSheet {_MAIN}>
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""


def write_workbook(file: BinaryIO, sheets: Mapping[str, pl.DataFrame]) -> None:
    """A sheet for each table, of up to 26 columns, with a bold heading row that stays in view and filters."""
    kinds = {f"worksheets/sheet{number}.xml": "worksheet" for number, _ in enumerate(sheets, 1)}
    kinds["styles.xml"] = "styles"
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(sheets, 1))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as package:

        def add(name: str, xml: str) -> None:
            with package.open(name, "w") as part:
                part.write(b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + xml.encode())

        add("[Content_Types].xml", _content_types({"workbook.xml": "sheet.main", **kinds}))
        add("_rels/.rels", _relations({"xl/workbook.xml": "officeDocument"}))
        add("xl/_rels/workbook.xml.rels", _relations(kinds))
        add("xl/workbook.xml", f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>')
        add("xl/styles.xml", _STYLES)
        for number, table in enumerate(sheets.values(), 1):
            add(f"xl/worksheets/sheet{number}.xml", _sheet(table))


def _content_types(kinds: Mapping[str, str]) -> str:
    parts = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}officedocument.spreadsheetml.{kind}+xml"/>'
        for name, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>{parts}</Types>'
    )


def _relations(kinds: Mapping[str, str]) -> str:
    each = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{name}"/>'
        for number, (name, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{each}</Relationships>'


def _sheet(table: pl.DataFrame) -> str:
    widths = (60 if name in _WIDE else 12 if kind.is_numeric() else 22 for name, kind in table.schema.items())
    columns = "".join(f'<col min="{n}" max="{n}" width="{wide}" customWidth="1"/>' for n, wide in enumerate(widths, 1))
    heading = pl.DataFrame({name: [name] for name in table.columns})
    area = f"A1:{letters[table.width - 1]}{table.height + 1}"
    return (
        f'<worksheet {_MAIN}><dimension ref="{area}"/>'
        '<sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{columns}</cols><sheetData>{_rows(heading, 1, _BOLD)}{_rows(table, 2)}</sheetData>"
        f'<autoFilter ref="{area}"/></worksheet>'
    )


def _rows(table: pl.DataFrame, first: int, style: str = "") -> str:
    row = pl.int_range(first, first + pl.len()).cast(pl.String)
    cells = [
        pl.lit(f'<c r="{letters[place]}') + row + f'"{style}' + _content(pl.col(name), kind) + "</c>"
        for place, (name, kind) in enumerate(table.schema.items())
    ]
    rows = pl.concat_str(pl.lit('<row r="'), row, pl.lit('">'), *cells, pl.lit("</row>"), ignore_nulls=True)
    return "".join(table.select(rows).to_series().to_list())


def _content(value: pl.Expr, kind: pl.DataType) -> pl.Expr:
    """The rest of a cell's opening tag, and what it holds. Null for an empty cell."""
    if kind.is_temporal():
        days = value.dt.replace_time_zone(None).dt.epoch("us") / 86_400e6 + _DAYS_TO_1970
        return pl.lit(f"{_TIME}><v>") + days.cast(pl.String) + "</v>"
    if kind == pl.Boolean:
        return pl.lit(' t="b"><v>') + value.cast(pl.Int8).cast(pl.String) + "</v>"
    if kind.is_numeric():
        return pl.lit("><v>") + value.cast(pl.String) + "</v>"
    text = (value.list.join("; ") if kind == pl.List else value).str.replace_all(UNPRINTABLE.pattern, " ")
    text = pl.when(text.str.len_chars() > _MOST_LETTERS).then(text.str.head(_MOST_LETTERS - 1) + "…").otherwise(text)
    # A reader takes _x0041_ for an escaped letter. An inline string is never a formula or a link.
    escaped = text.str.replace_all("_x[0-9a-fA-F]{4}_", "_x005F$0").str.replace_many(_ENTITIES)
    return pl.when(text != "").then(pl.lit(' t="inlineStr"><is><t xml:space="preserve">') + escaped + "</t></is>")
