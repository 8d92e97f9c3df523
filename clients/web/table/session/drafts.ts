// Unsent work, kept in the browser for each seat, so that it outlives its dialog, a reload and the tab.
import { type Signal, signal, useSignal } from "@preact/signals";
import { readStoredMap, writeStorage, writeStoredEntry } from "./storage.ts";

const drafts = new Map<string, Signal<unknown>>();
let storageKey = "";

const keyOf = (seatId: string) => `drafts.${seatId}`;

export function loadDrafts(seatId: string): void {
  storageKey = keyOf(seatId);
}

export function forgetDrafts(seatId: string): void {
  writeStorage("local", keyOf(seatId), undefined);
}

function draftNamed(name: string): Signal<unknown> {
  const draft = drafts.get(name) ?? signal(readStoredMap("local", storageKey)[name]);
  drafts.set(name, draft);
  return draft;
}

export const readDraft = <T>(name: string): T | undefined => draftNamed(name).value as T | undefined;

function writeDraft(name: string, value: unknown): void {
  draftNamed(name).value = value;
  writeStoredEntry("local", storageKey, name, value);
}

export const discardDraft = (name: string): void => writeDraft(name, undefined);

/** Like `useState`, for plain data. Given a `name`, it is kept for as long as it differs from `start`. */
export function useDraft<T>(name: string | undefined, start: T): [T, (to: T | ((now: T) => T)) => void] {
  const unnamed = useSignal(start);
  const current = () => (name ? (readDraft<T>(name) ?? start) : unnamed.value);
  const set = (to: T | ((now: T) => T)) => {
    const value = to instanceof Function ? to(current()) : to;
    if (name) writeDraft(name, JSON.stringify(value) === JSON.stringify(start) ? undefined : value);
    else unnamed.value = value;
  };
  return [current(), set];
}
