import re
from pathlib import Path

import tablebook as tb

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]


def test_the_readme_example_runs():
    codes = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    names = {}
    exec("\n".join(codes), names)
    assert tb.load("night1.jsonl").result == names["game"].result
    assert len(names["game"].result.winners) == 1


def test_every_link_leads_to_a_file_and_every_page_is_listed():
    linked = set()
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
            linked.add((page.parent / target).resolve())
    assert set(PAGES) <= linked
