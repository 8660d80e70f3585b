"""The pack of Strange Tales of the Moonlit Night."""

from tablebook_rules.engine.text.language import N_
from tablebook_rules.packs import Pack

PACK = Pack(
    "moonlit",
    rules="tablebook_rules.games.moonlit.definition:RULES",
    presentation="tablebook_widgets.games.moonlit.presentation:PRESENTATION",
    tools="tablebook_widgets.games.moonlit.tools:TOOLBOX",
    lessons="tablebook_widgets.games.moonlit.lessons:LESSONS",
    gentle_bot="tablebook_widgets.games.moonlit.gentle_bot:GentleRival",
    examples="tablebook_widgets.games.moonlit.examples:EXAMPLES",
    gallery="tablebook_widgets.games.moonlit.gallery",
    players_words="tablebook_rules.games.moonlit.text",
    lookup="tablebook_widgets.games.moonlit.lookup:EXTRAS",
    report="tablebook.games.moonlit.report:REPORT",
    edition="tablebook.games.moonlit.printing:EDITION",
    stand_in="tablebook_rules.games.moonlit.own_cards.adoption:stand_in",
    handles={
        "table": "players living beside tokens round order stat blocked grid notes first_time",
        "Player": "seat square hp max_hp alive character identity items conditions team",
        "Card": "face up marks dropped_in_round",
    },
    pitch=N_("A fairy-tale skirmish with hidden identities, for 2 to 8 players."),
    credit=N_(
        "By an unnamed designer, who calls it an unfinished first draft "
        "and asks that it not be misappropriated."
    ),
)
