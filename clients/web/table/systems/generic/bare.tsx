// The screens of a game that describes none, and of any other until its own have been fetched.
// They assume nothing about its sheets, so only what every game shares can be done from the page.
import { Button, Dialog, Notice } from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { type Screens, type Subject, screens } from "../../play/screens.ts";

const Nothing = () => null;

function NoScreensNotice() {
  return (
    <Notice tone="plain" icon="alert">
      <p>This game has no screens in this page. The log, chat, history and roster still work.</p>
    </Notice>
  );
}

const NoScreen = () => <p class="muted">This game has no screen for this part of a sheet.</p>;

function NoBuilder({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="New character" onClose={onClose}>
      <p>This game has no character builder in this page. Use the terminal or the command line.</p>
    </Dialog>
  );
}

/** The attributes and skills on these characters' sheets, if the game's sheets list any. */
function subjects(some: readonly Character[]): Subject[] {
  const namesOf = (part: "attributes" | "skills") => [
    ...new Set(some.flatMap((who) => Object.keys(who.sheet?.[part] ?? {}))),
  ];
  return [
    ...namesOf("attributes").map((attribute) => ({ label: attribute, attribute })),
    ...namesOf("skills").map((skill) => ({ label: skill, skill })),
  ];
}

export const bare: Screens = {
  blurb: "The demo has a party ready, and you are its GM.",
  Builder: NoBuilder,
  Vitals: Nothing,
  Skills: NoScreen,
  Advancement: NoScreen,
  Actions: Nothing,
  Effort: Nothing,
  Prompts: NoScreensNotice,
  canAdvance: () => false,
  subjects,
  effectTargets: () => [],
  characterMenu: () => [],
  startingItem: () => ({}),
  amendForms: {},
};

const Fetching = () => <p class="muted">Fetching the rules…</p>;

/** It gives way to the game's builder as soon as there is one. */
function AwaitedBuilder({ onClose }: { onClose(): void }) {
  const { Builder } = screens();
  if (Builder !== AwaitedBuilder) return <Builder onClose={onClose} />;
  return (
    <Dialog title="New character" onClose={onClose}>
      <Fetching />
    </Dialog>
  );
}

export const awaited: Screens = {
  ...bare,
  Builder: AwaitedBuilder,
  Skills: Fetching,
  Advancement: Fetching,
  Prompts: undefined,
};

export const unfetched: Screens = {
  ...awaited,
  Prompts: () => (
    <Notice tone="bad" icon="alert">
      <p>This game's screens could not be loaded.</p>
      <Button small onClick={() => location.reload()}>
        Reload the page
      </Button>
    </Notice>
  ),
};
