"""Free rolls, seeds, and what each seat is told."""

from hashlib import sha256

import pytest

from rollbook_domain.views.commits import exported
from rollbook_events.chain import commit_hash
from rollbook_events.refusal import Refusal
from support.party import npcs


def test_no_dice_total_nothing_and_a_bare_d_is_one_die(ann):
    assert ann("roll", dice="0d6") == {"total": 0}
    assert ann.events("RollMade")[0]["dice"] == []
    ann("roll", dice="d6")
    assert len(ann.events("RollMade")[0]["dice"]) == 1


@pytest.mark.parametrize(
    "dice", ["1d0", "1d1!", "1d6rr<7", "999999d6", "(" * 2000 + "1", "1d6+", "1/0", "1/(1d20/20)", "1d6r1"]
)
def test_bad_dice_are_refused_before_any_is_drawn_in_a_roll_or_in_chat(table, ann, dice):
    before = table.state
    assert ann.refused("roll", dice=dice).code in ("invalid", "limit")
    assert ann.refused("say", text=f"[[1d20]] and [[{dice}]]").code in ("invalid", "limit")
    assert table.state is before


@pytest.mark.parametrize("label", ["please", "khan", "dodge"])
def test_a_label_is_not_read_as_an_operator(ann, label):
    ann("roll", dice=f"1d20 {label}")
    (roll,) = ann.events("RollMade")
    assert (roll["formula"], roll["words"], len(roll["dice"])) == ("1d20", label, 1)


def test_a_gm_roll_is_for_its_roller_and_a_blind_roll_for_the_gm_alone(gm, ann, ben):
    assert "total" in ann("roll", dice="1d20", audience="gm")
    assert [bool(seat.events("RollMade")) for seat in (gm, ann, ben)] == [True, True, False]
    assert ann("roll", dice="1d20", audience="blind") == {}
    assert [bool(seat.events("RollMade")) for seat in (gm, ann, ben)] == [True, False, False]


def test_revealing_shows_players_the_open_seed_that_was_promised_and_not_the_secret_one(gm, ann):
    (promised,) = ann.events("SeedsCommitted", seq=1)
    ann("dice.reveal")
    (revealed,) = ann.events("SeedRevealed")
    assert sha256(bytes.fromhex(revealed["seed"])).hexdigest() == promised["open"]
    assert len(gm.events("SeedRevealed")) == 2


def test_a_preview_of_revealing_does_not_show_the_seed(table, ann):
    assert table.keyring.seed(1, "open").hex() not in repr(ann.preview("dice.reveal"))


def test_a_whisper_reaches_its_hearers_and_the_gm_and_a_mistyped_one_nobody(table, gm, ann, ben):
    cy = table.invite("Cy")
    ann("say", text="The butler did it [[1d6]]", to=[ben.seat])
    assert [len(seat.events()) for seat in (gm, ann, ben, cy)] == [2, 2, 2, 0]
    assert "seat" not in cy.shown() and "command" not in ben.shown()
    assert ann.refused("say", text="Psst", to=["nobody"]).code == "not_found"


def test_a_hidden_attackers_wound_shows_but_not_their_name_id_or_weapon(gm, ann, ben, vera):
    (sniper,) = npcs(gm, opponent="Marksman", hidden=True)
    gm("attack", character=sniper, target=vera, faces=[10, 2, 3])
    assert ann.events("DamageTaken")[0]["amount"] == 5
    assert ben.lines() == ["Vera is hit, and looks wounded"]
    for secret in (sniper, "Marksman", "Bolt-Action"):
        assert secret not in ann.everything() + ben.everything()


def test_a_hidden_id_answers_like_one_that_does_not_exist(gm, ann, vera):
    (sniper,) = npcs(gm, opponent="Marksman", hidden=True)
    refusals = [ann.refused("attack", character=vera, target=each) for each in (sniper, "nobodyhere")]
    assert len({(each.code, each.message) for each in refusals}) == 1
    with pytest.raises(Refusal, match="no such character"):
        ann.ask("character.file", character=sniper)


def test_undoing_and_redoing_secrets_tells_a_player_nothing(table, gm, ann):
    start = table.seq
    npcs(gm, name="Assassin", hidden=True)
    gm("roll", dice="1d20 poison", audience="gm")
    for command in ("undo", "undo", "redo", "redo"):
        gm(command)
        assert table.redrawn.patch(ann.viewer) == []
    gm("rewind", to=start, reason="Too cruel", share_reason=True)
    assert all(ann.shown(seq).keys() == {"seq", "hash", "events"} for seq in range(start + 1, table.seq + 1))
    assert all(ann.events(seq=seq) == [] for seq in range(start + 1, table.seq + 1))


def test_revealing_a_character_shows_them_as_they_are_and_not_their_past(gm, ann):
    (sniper,) = npcs(gm, opponent="Marksman", hidden=True)
    gm("damage", character=sniper, amount=3)
    gm("character.reveal", character=sniper)
    assert ann.view["characters"][sniper]["hurt"] == "wounded"
    assert "DamageTaken" not in ann.everything()


def test_withdrawn_text_is_served_to_nobody_and_the_hash_still_holds(table, gm, ann, vera):
    ann("check", character=vera, skill="Run", label="my card number")
    commit, previous = table.commits[-1], table.commits[-2]
    gm("text.withdraw", seq=commit.seq)
    for seat in (gm, ann):
        line = exported(commit, seat.viewer, table.state.table)
        assert "card number" not in seat.everything() + repr([line, gm.preview("undo")])
        assert commit_hash(previous.hash, line) == commit.hash
    assert gm.refused("amend", seq=commit.seq, args={}).code == "invalid"


@pytest.mark.parametrize("version", [0, 1, 2])
def test_withdrawing_a_label_withdraws_the_copies_that_amends_made(table, gm, ann, vera, version):
    ann("check", character=vera, skill="Run", label="my card number")
    first = table.seq
    for modifier in (1, 2):
        gm("amend", seq=table.seq, args={"modifier": modifier})
    gm("text.withdraw", seq=first + version)
    assert "card number" not in gm.everything()


def test_a_refusal_does_not_name_a_condition_that_only_the_keepers_know(gm, ann, ben, vera, anton, thug):
    ben("aid.offer", character=anton, to=vera)
    for who in (anton, thug):
        gm("condition.add", character=who, name="Possessed", helpless=True, visible=False)
    refusals = [ann.refused("check", character=vera, skill="Run", aid=[who]).message for who in (anton, thug)]
    assert refusals == ["Anton cannot act", "Thug has not offered to help"]


def test_a_secret_roll_does_not_show_by_making_a_rescue_too_late(table, gm, ann, vera):
    gm("check", character=vera, skill="Run", faces=[40])
    gm("check.call", characters=[vera], skill="Perception", audience="secret")
    assert ann("heroism.spend", seq=table.seq - 1)["success"]
