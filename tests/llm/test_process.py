"""What a process loads and reads as it starts. None of these calls a model."""

import runpy
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from mnemo import ROOT

WEB_PROCESS = """
import sys
import mnemo.wsgi
from django.template import engines
from django.urls import get_resolver
from apps.llm.jobs import listed_jobs

get_resolver().url_patterns, engines.all(), listed_jobs()
print("apps.llm.operations" in sys.modules, "openai" in sys.modules)
"""


def read_settings(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(ROOT / "mnemo/settings/llm.py", run_name="mnemo.settings.fresh")


def test_web_process_does_not_import_openai():
    printed = subprocess.check_output([sys.executable, "-c", WEB_PROCESS], cwd=ROOT, text=True)
    assert printed.split() == ["True", "False"]


@pytest.mark.parametrize(
    ("key", "url", "expected"),
    [
        ("", " ", ""),
        ("sk-key", "", "https://api.openai.com/v1"),
        ("", "http://models.invalid/v1", "http://models.invalid/v1"),
    ],
)
def test_either_variable_configures_a_model(monkeypatch, key, url, expected):
    read = read_settings(monkeypatch, OPENAI_API_KEY=key, OPENAI_BASE_URL=url)
    assert read["MODEL_API_URL"] == expected


def test_numbers_are_read_and_a_blank_one_keeps_its_default(monkeypatch):
    read = read_settings(monkeypatch, MNEMO_PRICE_INPUT="0.25", MNEMO_MODEL_DAILY_CAP="")
    assert (read["PRICE_PER_MILLION_INPUT"], read["MODEL_DAILY_CAP"]) == (0.25, 500)


@pytest.mark.parametrize("price", ["$0.25", "0,25", "-1", "nan"])
def test_setting_that_is_no_number_is_named(monkeypatch, price):
    with pytest.raises(ImproperlyConfigured, match="MNEMO_PRICE_INPUT must be a number"):
        read_settings(monkeypatch, MNEMO_PRICE_INPUT=price)


def test_a_context_too_small_for_the_prompts_is_refused(monkeypatch):
    assert read_settings(monkeypatch, MNEMO_MODEL_CONTEXT="8192")["MODEL_CONTEXT"] == 8192
    with pytest.raises(ImproperlyConfigured, match="MNEMO_MODEL_CONTEXT must be 4096 or more"):
        read_settings(monkeypatch, MNEMO_MODEL_CONTEXT="2048")
