"""The documents of a game."""

from typing import Any

from warlog_engine import Document, DocumentFormat, DocumentSource
from warlog_games.nations.game import Game
from warlog_games.nations.reports.daily import as_markdown, daily_report
from warlog_games.nations.sheets.exporting import as_text, as_workbook

DOCUMENTS = (
    Document("report", "The daily report", ("md", "json")),
    Document("sheet", "The stats sheet", ("xlsx", "csv", "tsv"), covers="state"),
)


def render(
    world_name: str, game: Game, name: str, file_format: DocumentFormat, source: DocumentSource
) -> Any:
    if name == "report":
        report = daily_report(world_name, game, source)
        return as_markdown(report, game) if file_format == "md" else report
    if file_format == "xlsx":
        return as_workbook(world_name, game)
    return as_text(world_name, game, "," if file_format == "csv" else "\t")
