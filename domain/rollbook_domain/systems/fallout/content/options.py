"""The table's options: the numbers in our rulings that no pack defines."""

from rollbook_domain.sdk import Option

TORSO_CRITICAL = Option("torso_critical_bonus", 5, "What aiming for the torso adds to the critical chance")
RANGE_PENALTY = Option("range_penalty", 3, "What each hex too far takes off the chance to hit")
LOWEST_ALIVE = Option("lowest_living_health", -5, "Under this health, a character is dead", -1000, 0)
BOOKS_CARRIED = Option("books_carried", 3, "How many books a character may carry")
SKILL_FUMBLE = Option("skill_critical_from", 97, "A failed skill roll this high is critical", 1, 101)
PARTY_HEXES = Option("party_hexes", 10, "On a map, how near is with the party, and how far is away from it")
BUYING_PRICE = Option(
    "buying_price_percent", 100, "What buying a thing costs, as a percent of its value", 0, 1000
)
SELLING_PRICE = Option(
    "selling_price_percent", 50, "What selling a thing brings, as a percent of its value", 0, 1000
)
WITHDRAWAL_AFTER = Option(
    "withdrawal_after_hours", 24, "How long an addict can go without a dose; 0 leaves it to the GM", 0, 1000
)
