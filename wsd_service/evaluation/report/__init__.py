"""A result as one self-contained HTML page, with no script and nothing to fetch."""

from pathlib import Path

import jinja2

from wsd_service.evaluation.problems import describe
from wsd_service.evaluation.report import charts
from wsd_service.evaluation.summary import Summary, costly_lemmas


def render(summary: Summary) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        summary=summary, charts=charts.draw(summary), describe=describe, costly_lemmas=costly_lemmas
    )
