"""How many fights of four against five the odds play in a second of one core's CPU time."""

import gc
import time
from statistics import mean

from rollbook_domain.tactics.simulation import Matchup
from rollbook_server.handlers.simulator import outcomes
from support import party, wasteland
from support.tables import MemoryTable

FIGHTS = 200


def _fallout():
    """Four first-level characters with pistols and leather jackets, against five raiders."""
    table = MemoryTable("fallout")
    gm, players = table.gm, [table.invite(f"Player {number}") for number in range(4)]
    heroes = [
        wasteland.make(
            gm,
            f"Wanderer {number}",
            owner=each,
            holding=wasteland.PISTOL,
            carrying=["Leather Jacket"],
            percents={"Small Guns": 70},
        )
        for number, each in enumerate(players)
    ]
    for each in heroes:
        gm("item.equip", character=each, item="Leather Jacket")
    return table, [*heroes, *party.npcs(gm, opponent="Raider", count=5)]


def _higher_power():
    """Four characters with revolvers, against five thugs."""
    table = MemoryTable()
    players = [table.invite(f"Player {number}") for number in range(4)]
    heroes = [party.make(each, f"Pilot {number}", items=["Revolver"]) for number, each in enumerate(players)]
    return table, [*heroes, *party.npcs(table.gm, opponent="Thug", count=5)]


def matchup_of(game, *, on_a_map):
    table, cast = game()
    encounter = table.gm("encounter.prepare", name="Four against five", characters=cast)["encounter"]
    if on_a_map:
        table.gm("map.quick", encounter=encounter, distance=12)
    return Matchup(table.state, encounter)


def simulations():
    print("| Game | Ground | Rounds, mean | Fights a second |\n|---|---|--:|--:|")
    for name, game in (("Fallout", _fallout), ("Higher Power", _higher_power)):
        for ground in ("No map", "A map"):
            matchup = matchup_of(game, on_a_map=ground == "A map")
            gc.freeze()  # as the simulator does
            began = time.process_time()
            rounds = mean(each["rounds"] for each in outcomes(matchup, FIGHTS, 0))
            print(f"| {name} | {ground} | {rounds:.1f} | {FIGHTS / (time.process_time() - began):.0f} |")
    print()
