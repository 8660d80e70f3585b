"""The rules, in the rulebook's order.

D1, D5 to D7    ../cards/troops: the troops, and who beats whom
D2              ../options: the locations, with every other number and ruling
D3, D4          chips: life and prestige
D8 to D10, D12  turn: set-up, moving, and whom you may attack (D3)
                quick_turn: the same, written out for speed
D9              deck: drawing
D11             dice: rolls and rerolls
D12 to D14, D18 battle: the vote, deploying, and who wins
D15 to D17      duels: leading and answering, rewards and recovery
D19 to D21      spoils: the penalty, the gift and the hunt
D22, D23        chips: death and the score
D24             pacts: offers and answers; promises: how each is kept, broken or lapses

`results` is what a variant's steps must return.
`state` is what lies on the table. `views` is what each viewer sees of it, in the shapes of
`view_parts`, and `samples` deals the rest again. `variant_views` adds what replaced steps say.
"""
