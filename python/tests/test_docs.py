"""Runs the examples in the docs and the docstrings."""

import doctest
from pathlib import Path

import pytest

import wayfront

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```pycon" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_page_examples_pass(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    # A blank line ends the expected output, where the closing fence would not.
    text = page.read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert attempted and not failed


def test_docstring_examples_pass():
    runner, finder = doctest.DocTestRunner(optionflags=FLAGS), doctest.DocTestFinder()
    for name in wayfront.__all__:
        names = vars(wayfront) | {"wayfront": wayfront}
        for examples in finder.find(getattr(wayfront, name), globs=names):
            runner.run(examples)
    assert runner.tries and not runner.failures
