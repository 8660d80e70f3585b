import tablebook as tb
from tests.widgets.screen import TO_DEPLOY, skirmish


def test_games_that_differ_only_in_secrets_give_a_seat_the_same_page():
    def page(viewer, hand, *deployed):
        record = skirmish(*TO_DEPLOY, *deployed, "done", ours=hand).record()
        return tb.write_replay(record, "game.html", viewer).read_bytes()

    games = [(("red-dragon", "hermit"), "deploy hermit"), (("mage-1", "cavalry-4"),)]
    assert page("B", *games[0]) == page("B", *games[1])
    assert page("A", *games[0]) != page("A", *games[1])


def test_text_from_a_saved_game_stays_text():
    record = skirmish().record()
    record._tree.header["text"]["names"] = {"infantry": "</script><script>alert(1)"}
    hostile = tb.load(record.save("game.jsonl"))
    page = tb.write_replay(hostile, "game.html", "A", "zh").read_text("utf-8")
    assert "alert(1)" in page
    assert "<script>alert" not in page
    assert 'lang="zh"' in page
