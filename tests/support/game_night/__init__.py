"""One night at the table, through the page alone. Each system's test adds the scenes that are its own.

The GM and Ann have laptops and Ben has a phone. Cy, who played last week, is away.
"""

from support.game_night.closing import Closing
from support.game_night.fight import Fight
from support.game_night.opening import Opening


class GameNight(Opening, Fight, Closing):
    """A subclass gives its content, its figures and the scenes that are missing here."""

    def __init__(self, server, visitors):
        self.server, self.visitors = server, visitors

    def play(self):
        for scene in (
            self.the_gm_opens_a_table,
            self.the_gm_prepares,
            self.players_arrive,
            self.last_week_ended_mid_fight,
            self.a_newcomer_builds_a_character,
            self.the_gm_calls_a_check,
            self.secret_rolls_and_a_passed_note,
            self.contests,
            self.combat_begins_with_a_hidden_sniper,
            self.an_attack_waits_for_the_gm,
            self.the_attack_is_amended,
            self.real_dice,
            self.the_order_changes_mid_round,
            self.armor_was_forgotten,
            self.the_laptop_reboots,
            self.the_round_is_rewound_and_redone,
            self.a_player_looks_back,
            self.a_ruling_that_the_book_lacks,
            self.text_is_withdrawn,
            self.the_fight_ends,
            self.xp_is_spent,
            self.the_night_ends,
            self.a_house_rule_changes,
        ):
            scene()
