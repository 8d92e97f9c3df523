"""Logging seeds: each one's hash before its first roll, and the seed itself once it is retired."""

from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seeds import Keyring, seed_hash
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.dice import SeedRevealed, SeedsCommitted


def commit_seeds(scene: Scene, keyring: Keyring) -> None:
    generation = scene.table.generation + 1
    hashes = seed_hash(keyring.seed(generation, "open")), seed_hash(keyring.seed(generation, "secret"))
    scene.emit(SeedsCommitted(generation, *hashes), EVERYONE)


def retire_seeds(scene: Scene, keyring: Keyring) -> None:
    generation = scene.table.generation
    scene.emit(SeedRevealed(generation, "open", keyring.seed(generation, "open").hex()), EVERYONE)
    scene.emit(SeedRevealed(generation, "secret", keyring.seed(generation, "secret").hex()), GMS)


def turn_over_seeds(scene: Scene) -> None:
    retire_seeds(scene, scene.keyring)
    commit_seeds(scene, scene.keyring)
