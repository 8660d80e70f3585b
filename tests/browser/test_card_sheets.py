"""A designer changes a card in a spreadsheet, and sees it in the gallery."""

import re
from base64 import b64decode

from playwright.sync_api import expect


def _numbers(picture):
    return re.findall(r">(\d+)<", b64decode(picture.partition(",")[2]).decode())


def test_an_edited_sheet_changes_the_gallery(lab, tmp_path):
    notebook = lab.new(
        "import tablebook as tb\n"
        "if 'path' not in dir():\n"
        "    path = tb.write_cards('moonlit', 'characters', 'characters.csv')",
        "tb.gallery('moonlit', 'characters', options=tb.read_cards(path))",
    ).run_all()
    gallery, path = notebook.output(1), notebook.folder / "characters.csv"
    mulan = gallery.get_by_role("img", name="Mulan")
    printed = mulan.get_attribute("src")
    assert _numbers(printed) == ["8", "6", "8"]

    def save_and_run(attack):
        # As a Chinese Excel saves it, with a title typed above.
        text = exported.replace("mulan,Mulan,8,", f"mulan,花木兰,{attack},").replace(",", ";")
        path.write_bytes(f"角色卡牌\n\n{text}".replace("\n", "\r\n").encode("gbk"))
        notebook.page.locator(".jp-CodeCell .cm-content").nth(1).click()
        notebook.page.keyboard.press("Control+Enter")

    exported = path.read_text("utf-8-sig")
    save_and_run("３")
    expect(mulan).not_to_have_attribute("src", printed)
    assert _numbers(mulan.get_attribute("src")) == ["3", "6", "8"]
    notebook.screenshot(tmp_path / "gallery.png", 1)
    save_and_run("3.5")
    fault = re.compile(r"row 10, column C \(attack\): '3\.5' is not a whole number")
    expect(gallery).to_contain_text(fault)
