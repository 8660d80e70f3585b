from babel.messages.pofile import read_po

from tools.update_translations import CATALOGUE, update


def test_messages_follow_the_source_and_keep_only_their_own_translation(tmp_path):
    source, catalogue = tmp_path / "rules/tablebook_rules/game.py", tmp_path / CATALOGUE
    source.parent.mkdir(parents=True)
    source.write_text('_("Roll"), N_("Attack {seat}")')
    update(tmp_path)
    text = catalogue.read_text(encoding="utf-8")
    for english, chinese in {"Roll": "掷骰", "Attack {seat}": "攻击{seat}"}.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{chinese}"')
    catalogue.write_text(text, encoding="utf-8")

    source.write_text("""_("Roll"), N_("Attack {seat}!"), f"<b>{_('Pass')}</b>", _(name)""")
    source.with_name("page.html").write_text('<p>{{ _("Close") }}</p>')
    update(tmp_path)
    with catalogue.open("rb") as file:
        entries = {entry.id: entry.string for entry in read_po(file) if entry.id}
    assert entries == {"Roll": "掷骰", "Attack {seat}!": "", "Pass": "", "Close": ""}
