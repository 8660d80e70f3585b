"""A file too large for Jupyter is refused aloud, and the next upload still works."""

from contextlib import closing

from playwright.sync_api import expect

import tablebook as tb
from tests.browser.demo import DESKTOP, DemoServer


def upload(page, panel, path):
    with page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)


def padding(path, size):
    path.write_bytes(b"x" * size)
    return path


def test_every_uploader_in_a_notebook_names_a_file_that_is_too_large(lab, tmp_path):
    cells = "import tablebook as tb\ntb.Replay()", "tb.HouseRulesForm('dragon')"
    notebook = lab.new(*cells).run_all()
    page, replay = notebook.page, notebook.output(0)
    for panel in (replay, notebook.output(1)):
        upload(page, panel, padding(tmp_path / "huge.txt", 10 * 2**20))
        expect(panel.get_by_role("alert")).to_contain_text("huge.txt was not uploaded: it is over")
    # The largest that is let through arrives, and is judged by its content.
    upload(page, replay, padding(tmp_path / "big.txt", 10 * 2**20 - 4096))
    expect(replay.get_by_role("alert")).to_contain_text("big.txt")
    expect(replay.get_by_role("alert")).not_to_contain_text("not uploaded")
    upload(page, replay, tb.new_game("dragon", 2, seed=1).save(tmp_path / "mine.jsonl"))
    expect(replay).to_contain_text("step 0 of")


def test_so_does_the_demo(lab, tmp_path):
    with closing(DemoServer(tmp_path)) as server:
        page = server.visit(lab.browser, DESKTOP)
        page.get_by_role("button", name="Play against bots").click()
        upload(page, page, padding(tmp_path / "huge.jsonl", 11 * 2**20))
        expect(page.get_by_role("alert")).to_contain_text("huge.jsonl was not uploaded")
