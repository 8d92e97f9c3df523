// Which token stands for which character. Everyone in the room can read a token's metadata, so only a character
// whom the whole table sees is named there. A hidden one's binding waits in this browser until they are revealed.
import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { effect, signal } from "@preact/signals";
import { recall, remember } from "../table/session/memory.ts";
import { client, connection, liveView, seated } from "../table/session/session.ts";
import { tokens } from "./scene.ts";

const KEY = "rollbook/character";

/** Characters by token. */
const unshared = signal<Readonly<Record<string, string>>>({});
const writing = signal(false);
/** Why the last change to a token failed. */
export const bindingFault = signal<string>();

const storageKey = () => `owlbear.unshared.${client().id}.${client().seat}`;
const known = (id: unknown): id is string =>
  typeof id === "string" && Object.hasOwn(liveView.value.characters, id);
const isHidden = (id: string) => liveView.value.characters[id]?.hidden === true;

/** Anyone in the room may have written the metadata, so it counts only if it names someone at this table. */
export const characterOn = (token: Item): string | undefined =>
  [unshared.value[token.id], token.metadata[KEY]].find(known);

function keep(token: string, character: string | undefined): void {
  const { [token]: _, ...others } = unshared.value;
  unshared.value = character ? { ...others, [token]: character } : others;
  remember("local", storageKey(), JSON.stringify(unshared.value));
}

async function share(token: string, character: string | undefined): Promise<void> {
  await OBR.scene.items.updateItems([token], (items) => {
    for (const { metadata } of items) {
      if (character) metadata[KEY] = character;
      else delete metadata[KEY];
    }
  });
}

/** With no character, the token is set free. */
export async function bind(token: string, character: string | undefined): Promise<void> {
  const secret = character !== undefined && isHidden(character);
  writing.value = true;
  bindingFault.value = undefined;
  try {
    if (secret) keep(token, character);
    await share(token, secret ? undefined : character);
    if (!secret) keep(token, undefined);
  } catch {
    bindingFault.value = "Owlbear Rodeo did not let you change that token. Its GM can bind it for you.";
  } finally {
    writing.value = false;
  }
}

function recalled(): Record<string, string> {
  try {
    return { ...JSON.parse(recall("local", storageKey()) ?? "{}") };
  } catch {
    return {};
  }
}

/** Moves each binding to where it belongs as its character is hidden or revealed. */
export function followBindings(): void {
  effect(() => {
    if (seated.value) unshared.value = recalled();
  });
  // Each move is tried once, or a token that this player may not change would be tried for ever.
  const tried = new Map<string, string>();
  effect(() => {
    if (!seated.value || connection.value !== "connected" || writing.value) return;
    for (const token of tokens.value ?? []) {
      const character = characterOn(token);
      const state = `${character} ${character && isHidden(character)} ${token.metadata[KEY]}`;
      const misplaced = character && token.metadata[KEY] !== (isHidden(character) ? undefined : character);
      const fresh = tried.get(token.id) !== state;
      tried.set(token.id, state);
      if (misplaced && fresh) return void bind(token.id, character);
    }
  });
}
