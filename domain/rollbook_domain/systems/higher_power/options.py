"""The table's options. All but the first set numbers of combat, where the rulings are ours."""

from rollbook_domain.sdk import Option

MINIMUM_SKILL_COST = Option("minimum_skill_cost", 0, "The least XP that raising a skill costs")
ACTIONS_A_TURN = Option("actions_a_turn", 1, "Actions in a turn, besides moving", lowest=1)
MUSCLE_DAMAGE = Option("muscle_damage_percent", 50, "The share of Muscle added to damage in melee")
CRITICAL_DAMAGE = Option("critical_damage_percent", 200, "Damage on a critical success, before Armor")
SHOCK_A_WOUND = Option("shock_a_wound", 1, "Shock gained with each loss of Health")
SHOCK_PENALTY = Option("shock_penalty", 2, "What each point of Shock takes off a target number")
DEATH_AT = Option("death_at", 0, "The Health at which a character dies", lowest=-1000, highest=0)
HEROISM_BONUS = Option("heroism_bonus", 20, "What a Heroism Point adds to a target number")
BROKEN_AT = Option("broken_at", 0, "The Morale at which a character is Broken", highest=9)
