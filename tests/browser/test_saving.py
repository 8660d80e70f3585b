"""From the Lobby to a finished, saved and replayed game, and comments that last."""

import pytest

import tablebook as tb
from tests.browser.boards import button
from tests.browser.lab import wait_until


@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_a_game_is_played_saved_listed_and_commented_on(lab, name):
    notebook = lab.new(
        f"import tablebook as tb\nlobby = tb.Lobby({name!r}, 2)\nlobby", "tb.Replay()"
    )
    notebook.run_all()
    lobby, replay = notebook.output(0), notebook.output(1)
    lobby.get_by_label("A", exact=True).select_option(label="Sensible bot")
    lobby.get_by_placeholder("Seed, to repeat").fill("3")
    button(lobby, "Start the game").click()
    button(lobby, "Players").click()
    lobby.get_by_label("Bots' pace").select_option(label="At once")
    button(lobby, "Autoplay").click()
    lobby.get_by_text("Game over").wait_for()
    lobby.get_by_placeholder("Name for the saved game").fill("Friday 12/26")
    button(lobby, "Save").click()
    lobby.get_by_text("Friday 12-26.jsonl").wait_for()

    def open_it():
        menu = replay.get_by_label("Saved games")
        listed = menu.locator("option", has_text="Friday 12-26")
        wait_until(listed.count, "the list to follow the disk")
        assert "2 players" in listed.text_content().replace("\xa0", " ")
        menu.select_option(label=listed.text_content())
        button(replay, "Open").click()
        button(replay, "Comments").click()

    open_it()
    replay.get_by_placeholder("Comment on this step").fill("Too early?")
    button(replay, "Add").click()
    replay.get_by_text("Comment added").wait_for()
    notebook.run_all()
    open_it()
    button(replay, "Bring back unsaved comments and branches").click()
    replay.get_by_text("Too early?").wait_for()
    button(replay, "Save").click()
    replay.get_by_text("Saved as").wait_for()
    saved = tb.load(notebook.folder / "saved-games/Friday 12-26.jsonl")
    assert saved.result is not None
    assert [comment.text for comment in saved.comments] == ["Too early?"]
