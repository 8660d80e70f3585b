"""The variant under which dragon-v2.study was played."""

from tablebook.dragon import Dragon, change_life


class BloodyDefeats(Dragon):
    author = "A tester"
    rulebook = "## H1 Scars\nScars are for show."
    wound = 1
    life = 3

    def penalty(self, table, loser):
        """A beaten player loses {wound} life, attacker or not."""
        change_life(table, loser.player, -self.wound, "D19")
