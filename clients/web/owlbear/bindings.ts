// Which token stands for which character. Everyone in the room can read a token's metadata, so only a character
// whom the whole table sees is named there. A hidden one's binding waits in this browser until they are revealed.
import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { effect, signal } from "@preact/signals";
import { client, connection, liveView, seated } from "../table/session/session.ts";
import { readStorage, writeStorage } from "../table/session/storage.ts";
import { tokens } from "./scene.ts";

const KEY = "rollbook/character";

/** Character ids by token id, for the bindings that only this browser holds. */
const localBindings = signal<Readonly<Record<string, string>>>({});
const writing = signal(false);
/** Why the last change to a token failed. */
export const bindingError = signal<string>();

const storageKey = () => `owlbear.unshared.${client().id}.${client().seat}`;
const known = (id: unknown): id is string =>
  typeof id === "string" && Object.hasOwn(liveView.value.characters, id);
const isHidden = (id: string) => liveView.value.characters[id]?.hidden === true;

/** Anyone in the room may have written the metadata, so it counts only if it names someone at this table. */
export const characterOn = (token: Item): string | undefined =>
  [localBindings.value[token.id], token.metadata[KEY]].find(known);

function bindLocally(token: string, character: string | undefined): void {
  const { [token]: _, ...others } = localBindings.value;
  localBindings.value = character ? { ...others, [token]: character } : others;
  writeStorage("local", storageKey(), JSON.stringify(localBindings.value));
}

async function writeMetadata(token: string, character: string | undefined): Promise<void> {
  await OBR.scene.items.updateItems([token], (items) => {
    for (const { metadata } of items) {
      if (character) metadata[KEY] = character;
      else delete metadata[KEY];
    }
  });
}

/** Binds a token to a character, or with `undefined` unbinds it. */
export async function bind(token: string, character: string | undefined): Promise<void> {
  const secret = character !== undefined && isHidden(character);
  writing.value = true;
  bindingError.value = undefined;
  try {
    if (secret) bindLocally(token, character);
    await writeMetadata(token, secret ? undefined : character);
    if (!secret) bindLocally(token, undefined);
  } catch {
    bindingError.value = "Owlbear Rodeo did not let you change that token. Its GM can bind it for you.";
  } finally {
    writing.value = false;
  }
}

function loadLocalBindings(): Record<string, string> {
  try {
    return { ...JSON.parse(readStorage("local", storageKey()) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * Moves a binding between the token's metadata and local storage when its character is hidden or revealed.
 */
export function followBindings(): void {
  effect(() => {
    if (seated.value) localBindings.value = loadLocalBindings();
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
