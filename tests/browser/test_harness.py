"""The other browser tests mean nothing unless clicks arrive and failures are seen."""

import pytest
from playwright.sync_api import expect

BUTTON = """
import ipywidgets
clicks = []
button = ipywidgets.Button(description="Roll")
button.on_click(lambda _: clicks.append("骰子"))
button
"""


def test_clicks_reach_the_kernel_before_and_after_a_reload(lab):
    notebook = lab.new(BUTTON).run_all()
    button = notebook.output(0).get_by_role("button", name="Roll")
    button.click()
    assert notebook.wait_for("clicks") == ["骰子"]
    notebook.reload()
    button.click()
    notebook.wait_for("len(clicks) == 2")
    notebook.theme("dark")
    notebook.execute("button.description = 'Again'")
    expect(notebook.output(0)).to_contain_text("Again")


def test_errors_in_the_kernel_fail_the_test(lab):
    notebook = lab.new("1 / 0")
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        notebook.run_all()
    with pytest.raises(AssertionError, match="NameError"):
        notebook.evaluate("nobody")
