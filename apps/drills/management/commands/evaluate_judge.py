from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from apps.drills.evaluation.by_rule import results_by_rule
from apps.drills.evaluation.formats import Result, parse_line
from apps.drills.evaluation.scoring import results_of
from apps.llm.endpoint import model_is_configured
from apps.practice.case_files import read_cases


class Command(BaseCommand):
    help = "Score the configured model as a judge, on a labelled JSON Lines file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the formats are in docs/command-line.md")
        parser.add_argument("--limit", type=int, metavar="N", help="only the first N cases")
        parser.add_argument(
            "--rules", action="store_true", help="score the marker that needs no model instead"
        )

    def handle(
        self, *args: Any, file: Path, limit: int | None, rules: bool, **options: Any
    ) -> None:
        if limit is not None and limit < 1:
            raise CommandError("--limit must be 1 or more.")
        cases = [case for line in read_cases(file, parse_line) for case in line.cases()][:limit]
        if not cases:
            raise CommandError(f"{file} has no sentence with a second translation to judge.")
        if not rules and not model_is_configured():
            raise CommandError("There is no model to score: set OPENAI_API_KEY or OPENAI_BASE_URL.")

        results = []
        for number, result in enumerate((results_by_rule if rules else results_of)(cases), start=1):
            results.append(result)
            if options["verbosity"] > 1 or self.stderr.isatty():
                self.stderr.write(f"{number}/{len(cases)} {_describe(result)}", style_func=str)

        failures = [result.failure for result in results if result.failure]
        self.stdout.write(f"cases: {len(cases)}")
        self.stdout.write(f"false accepts: {sum(result.is_false_accept for result in results)}")
        self.stdout.write(f"false rejects: {sum(result.is_false_reject for result in results)}")
        self.stdout.write(f"ungraded: {len(failures)}")
        if len(failures) == len(cases) and not rules:
            raise CommandError(f"No case could be graded. {failures[-1]}")


def _describe(result: Result) -> str:
    if result.failure:
        return f"ungraded: {result.failure}"
    if result.is_false_accept or result.is_false_reject:
        return f"{result.verdict}, against its label: {result.case.question.answer}"
    return result.verdict
