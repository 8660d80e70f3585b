"""The rules, in the rulebook's order.

set_up        M1 to M6             the board, characters, tokens, order, identities and decks
turn          M4, M7, M11          rounds, what a player may do, and using an item
movement      M8, M9               moving, and chopping trees
exploration   M10, M21, M22        chests, encounters and scenarios
hands         M6, M11              drawing, dropping and picking up
trades        M12
combat        M13, M14, M16        attack checks, melee and backstabs
ranged        M15, M17             lanes and aimed shots
checks        M13, M18             rolls, duels and votes
health        M5, M19              HP, revealing, death and revival
victory       M20, M22
teams         M22                  teams, which only a designer's own scenario forms
neutrals      M22                  placing and moving neutral pieces, likewise

`every_step` lists their steps, and `results` says what each must return.
Under them lie `state` (what is on the table), `grid`, `options`, `catalogue` (this game's cards)
and `unknown_cards` (verbs for a real table). `odds` and `views` only read the table, and
`view_parts` has the views' types.
"""
