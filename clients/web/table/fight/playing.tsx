// A turn on the map: one tap shows what would happen, and a second does it.
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { act, Button, canAct, isGm, type MapView, Menu, useAction, useQuery, view } from "../kit/index.ts";
import { type Cell, sameCell } from "../map/geometry.ts";
import { ping, Reach } from "../map/marks.tsx";
import { useTokenDrag } from "../map/placing.ts";
import { charactersAt, thingsAt } from "../map/tokens.tsx";
import {
  type Character,
  characterById,
  charactersById,
  isHelpless,
  isMine,
  mayPlay,
} from "../play/characters/lookup.ts";
import { gmMenu } from "../play/characters/menu.tsx";
import { openSheet } from "../play/characters/open-sheet.ts";
import { changeSide } from "../play/encounter/sides.tsx";
import { type MenuItems, screens } from "../play/screens.ts";
import { Dock } from "./dock.tsx";
import { Card, type Mode } from "./mode.tsx";
import { attackArgs, type Choice, useProposal } from "./proposal.tsx";
import type { IsEcho } from "./second-tap.ts";
import { useTurnState } from "./turn-state.ts";

/** Until they have, the map says what a tap does. */
export const hasTapped = signal(false);

/** Whoever is acting, if this seat may play them, or else the player's own character. */
export function playedNow(): { me?: Character; acts: boolean } {
  const { acting, order = [] } = view.value.encounter ?? {};
  const who = characterById(acting);
  if (who && mayPlay(who)) return { me: who, acts: canAct.value };
  return { me: isGm.value ? undefined : charactersById(order).find(isMine), acts: false };
}

export function usePlaying(map: MapView, isEcho: IsEcho): Mode {
  const system = screens().map;
  const { me, acts } = playedNow();
  const actor = acts && system && me && map.positions[me.id] ? me : undefined;
  const [choice, setChoice] = useTurnState<Choice>();
  const [weapon, setWeapon] = useTurnState<string>();
  const options = (actor && system?.attacks(actor)) ?? [];
  const chosen = options.find(({ args }) => JSON.stringify(args) === weapon);
  const option = chosen ?? options[0];
  // Only once it is chosen, or someone with a grenade in hand could not walk.
  const aimsAtCells = chosen?.atCells;
  const proposal = useProposal(map, me, actor !== undefined, choice, option);
  const action = useAction();
  const dragging = useTokenDrag(map);
  const reach = useQuery("map.reach", actor && { character: actor.id });
  const reachable = useMemo(
    () =>
      reach.result?.cells
        .map((each) => each.slice(0, 2))
        .concat(actor ? [map.positions[actor.id] as Cell] : []),
    [reach.result],
  );

  const choose = (next: Choice | undefined) => {
    action.clear();
    setChoice(next);
  };
  const confirm = (anyway = false) => {
    const order = proposal?.order;
    if (!order || proposal.loading || (proposal.error && !anyway)) return;
    const done = () => {
      if (order === option?.first) return; // The attack that it makes ready is still wanted.
      setChoice(undefined);
      if (order.command === "attack" && aimsAtCells) setWeapon(undefined);
    };
    action.run(order.command, order.args, { anyway, done });
  };
  const meaningOf = (cell: Cell): Choice => {
    const [who] = charactersAt(map, cell);
    const [thing] = thingsAt(map, cell);
    const standing = who && !isHelpless(who) && who.id !== actor?.id;
    if (actor && aimsAtCells) return { intent: "attack", cell, id: standing ? who.id : undefined };
    if (actor && standing && who.side !== actor.side) return { intent: "attack", cell, id: who.id };
    if (actor && thing && !standing && system?.pickUp) return { intent: "take", cell, id: thing.id };
    return who ? { intent: "look", cell, id: who.id } : { intent: "move", cell };
  };
  const chosenCell = map.positions[choice?.id ?? ""] ?? choice?.cell;
  const tap = (cell: Cell, timeMs: number) => {
    if (actor) hasTapped.value = true;
    if (isEcho(cell, timeMs)) return;
    if (!sameCell(cell, chosenCell)) choose(meaningOf(cell));
    else if (proposal?.order) confirm();
    else choose(undefined);
  };

  const menu = (cell: Cell): MenuItems => {
    const there = charactersAt(map, cell);
    const who = characterById(choice?.id) ?? there[0];
    const targets = there.filter(
      ({ id }) => id !== actor?.id && !(choice?.intent === "attack" && id === choice.id),
    );
    return [
      ...(actor
        ? [
            ...targets.map(({ id, name }) => ({
              label: `Attack ${name}`,
              icon: "target" as const,
              onSelect: () => choose({ intent: "attack", cell, id }),
            })),
            ...(system?.pickUp ? thingsAt(map, cell) : []).map(({ id, name }) => ({
              label: `Pick up ${name}`,
              icon: "pack" as const,
              onSelect: () => choose({ intent: "take", cell, id }),
            })),
            choice?.intent !== "move" &&
              there.every(isHelpless) && {
                label: "Move here",
                icon: "forward" as const,
                onSelect: () => choose({ intent: "move", cell }),
              },
          ]
        : []),
      { label: "Ping here", icon: "ping", onSelect: () => ping(cell) },
      who?.sheet && { label: "Open the sheet", icon: "person", onSelect: () => openSheet(who.id) },
      ...(who && isGm.value && canAct.value
        ? [
            ...gmMenu(who),
            { label: "Change side…", icon: "people" as const, onSelect: () => changeSide(who) },
            {
              label: "Take off the map",
              icon: "close" as const,
              onSelect: () => act("map.lift", { character: who.id }),
            },
          ]
        : []),
    ];
  };

  const error = action.error ?? proposal?.error;
  const card = proposal && choice && chosenCell && (
    <Card
      lead={proposal.lead}
      title={proposal.title}
      detail={proposal.detail}
      problem={error?.message}
      busy={proposal.loading}
    >
      {actor && choice.intent === "attack" && (
        <Button
          kind="quiet"
          icon="edit"
          label="Aim and other options"
          onClick={() => {
            system?.openAttack(actor, attackArgs(actor, choice, option));
            choose(undefined);
            if (aimsAtCells) setWeapon(undefined);
          }}
        />
      )}
      {(choice.intent !== "attack" || isGm.value) && (
        <Menu label="More here" items={() => menu(chosenCell)} />
      )}
      {proposal.order && !proposal.error && (
        <Button kind="primary" busy={action.busy || proposal.loading} onClick={() => confirm()}>
          {proposal.order.label}
        </Button>
      )}
      {proposal.order && proposal.error?.anyway && (
        <Button label="Do it anyway" busy={action.busy} onClick={() => confirm(true)}>
          Anyway
        </Button>
      )}
    </Card>
  );

  return {
    tool: {
      tap,
      // On a touch screen that would happen by accident, in a pan that starts on a token.
      drag: (from, precise) => (precise && isGm.value && canAct.value ? dragging.start(from) : undefined),
      cancel: () => (choice ? choose(undefined) : setWeapon(undefined)),
    },
    lifted: dragging.lifted,
    under: (
      <>
        {!reach.loading && !aimsAtCells && <Reach map={map} cells={reachable} />}
        {proposal?.under}
      </>
    ),
    over: proposal?.over,
    card:
      card ||
      (aimsAtCells && (
        <Card title={chosen.label} detail="Tap where it should land.">
          <Button onClick={() => setWeapon(undefined)}>Cancel</Button>
        </Card>
      )),
    controls: (
      <Dock
        me={me}
        acts={acts}
        options={options}
        option={option}
        onOption={({ args, atCells }) => {
          setWeapon(JSON.stringify(args));
          if (choice?.intent !== "attack" || (!choice.id && !atCells)) choose(undefined);
        }}
      />
    ),
  };
}
