"""The pack of Dragon-Slaying Hooligans."""

from tablebook_rules.engine.text.language import N_
from tablebook_rules.packs import Pack

PACK = Pack(
    "dragon",
    rules="tablebook_rules.games.dragon.definition:RULES",
    stand_in="tablebook_rules.games.dragon.own_cards.adoption:stand_in",
    presentation="tablebook_widgets.games.dragon.presentation:PRESENTATION",
    tools="tablebook_widgets.games.dragon.tools:TOOLBOX",
    lessons="tablebook_widgets.games.dragon.lessons:LESSONS",
    gentle_bot="tablebook_widgets.games.dragon.gentle_bot:GentleHooligan",
    examples="tablebook_widgets.games.dragon.examples:EXAMPLES",
    players_words="tablebook_rules.games.dragon.text",
    lookup="tablebook_widgets.games.dragon.lookup:EXTRAS",
    gallery="tablebook.games.dragon.gallery",
    report="tablebook.games.dragon.report:REPORT",
    edition="tablebook.games.dragon.printing:EDITION",
    handles={
        "table": "players living around_from ring deck discard take attacker defender",
        "Player": "seat life prestige location hand",
        "Army": "player side limit fresh hidden wounded",
    },
    pitch=N_("Votes, bluffs and brawls, for 2 to 8 players."),
    credit=N_("Designed by 怕鼠的猫 (game no. 20090067, 2009)."),
)
