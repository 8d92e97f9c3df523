import { Button, canAct, Empty, isGm, Menu, openDialog, readDraft, role, Section } from "../../kit/index.ts";
import { PortraitButton } from "../../pictures/portrait-dialog.tsx";
import { callCheck } from "../checks/calls.tsx";
import { rest } from "../encounter/clock.tsx";
import { More } from "../form.tsx";
import { screens } from "../screens.ts";
import { archive, bringBack } from "./archive.tsx";
import { CHARACTER_DRAFT } from "./builder.tsx";
import { awardXp } from "./damage-heal-xp.tsx";
import { grouped } from "./groups.ts";
import { allCharacters, type Character, type CharacterProps } from "./lookup.ts";
import { characterMenu } from "./menu.tsx";
import { addNpcs } from "./npcs.tsx";
import { openedSheet, openSheet } from "./open-sheet.ts";
import { areSelected, isSelecting, SelectBox, SelectionBar, select } from "./selection.tsx";
import { Sheet } from "./sheet.tsx";
import { Conditions, Health, playedBy } from "./status.tsx";

/** A name, which opens the sheet if this seat may read it. */
export function Name({ who }: CharacterProps) {
  if (!who.sheet) return <strong class="name">{who.name}</strong>;
  return (
    <button type="button" class="name" onClick={() => openSheet(who.id)}>
      {who.name}
    </button>
  );
}

function CharacterList({ some }: { some: readonly Character[] }) {
  return (
    <ul class="roster">
      {some.map((who) => (
        <li key={who.id}>
          {isSelecting() && !who.retired ? <SelectBox who={who} /> : <PortraitButton who={who} />}
          <div class="grow">
            <Name who={who} />
            <span class="hint">{playedBy(who)}</span>
            <Conditions who={who} />
          </div>
          <Health who={who} />
          {isGm.value && !isSelecting() && (
            <Menu
              small
              label={`Options for ${who.name}`}
              disabled={!canAct.value}
              items={() => characterMenu(who)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

function NpcGroups({ npcs }: { npcs: readonly Character[] }) {
  const groups = grouped(npcs);
  if (!isGm.value && groups.length === 1) return <CharacterList some={npcs} />;
  return (
    <>
      {groups.map(({ title, members }, place) => (
        <div key={`${place} ${title}`} class="roster-group stack tight">
          <div class="row">
            <h3 class="eyebrow grow">
              {title} ({members.length})
            </h3>
            {isGm.value && (
              <Button
                kind="quiet"
                small
                label={`${areSelected(members) ? "Deselect" : "Select"} all of ${title}`}
                disabled={!canAct.value}
                onClick={() => select(members, !areSelected(members))}
              >
                {areSelected(members) ? "Deselect all" : "Select all"}
              </Button>
            )}
          </div>
          <CharacterList some={members} />
        </div>
      ))}
    </>
  );
}

function PartyTools() {
  const disabled = !canAct.value;
  return (
    <div class="row">
      <Button small icon="dice" disabled={disabled} onClick={() => callCheck()}>
        Call a check
      </Button>
      <Button small icon="star" disabled={disabled} onClick={awardXp}>
        Award XP
      </Button>
      <Menu
        kind="plain"
        small
        label="More for the party"
        disabled={disabled}
        items={() => [...(screens().partyMenu?.() ?? []), { label: "Rest…", icon: "moon", onSelect: rest }]}
      />
    </div>
  );
}

function Unfinished() {
  const draft = readDraft<{ sheet: { name: string } }>(CHARACTER_DRAFT);
  if (!draft) return null;
  return (
    <p class="hint">{draft.sheet.name || "A character"} is half built. New character goes on from there.</p>
  );
}

function Roster() {
  const { Builder } = screens();
  const all = allCharacters();
  const party = all.filter((who) => who.owner && !who.retired);
  const npcs = all.filter((who) => !who.owner && !who.retired);
  const retired = all.filter((who) => who.retired);
  const build = role.value !== "spectator" && (
    <Button
      small
      icon="plus"
      disabled={!canAct.value}
      onClick={() => openDialog((close) => <Builder onClose={close} />)}
    >
      New character
    </Button>
  );
  const add = isGm.value && (
    <>
      <Button small icon="plus" disabled={!canAct.value} onClick={() => addNpcs()}>
        Add NPCs
      </Button>
      <Menu
        small
        label="More for the NPCs"
        disabled={!canAct.value}
        items={() => [
          { label: "Select several", icon: "check", onSelect: () => select([]) },
          { label: "Archive…", icon: "trash", onSelect: archive },
          { label: "Bring back from the archive…", icon: "undo", onSelect: bringBack },
        ]}
      />
    </>
  );
  return (
    <>
      <Section title="The party" actions={build}>
        <Unfinished />
        {party.length > 0 ? (
          <CharacterList some={party} />
        ) : (
          <Empty icon="people">Nobody has a character yet.</Empty>
        )}
        {isGm.value && all.length > 0 && <PartyTools />}
      </Section>
      {(isGm.value || npcs.length > 0) && (
        <Section title={isGm.value ? "NPCs" : "Others"} actions={add}>
          {npcs.length > 0 ? (
            <NpcGroups npcs={npcs} />
          ) : (
            <p class="muted">Take some from the bestiary, or just give a name.</p>
          )}
        </Section>
      )}
      {retired.length > 0 && (
        <More label={`Retired (${retired.length})`}>
          <CharacterList some={retired} />
        </More>
      )}
      <SelectionBar />
    </>
  );
}

export function Characters() {
  const who = openedSheet();
  return who ? <Sheet key={who.id} who={who} /> : <Roster />;
}
