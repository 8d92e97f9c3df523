// A browser may refuse storage altogether. The page then works, but forgets on a reload.
type StorageArea = "session" | "local";

export function readStorage(area: StorageArea, key: string): string | undefined {
  try {
    return window[`${area}Storage`].getItem(`rollbook.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStorage(area: StorageArea, key: string, value: string | undefined): void {
  try {
    const storage = window[`${area}Storage`];
    if (value === undefined) storage.removeItem(`rollbook.${key}`);
    else storage.setItem(`rollbook.${key}`, value);
  } catch {}
}

export function readStoredMap<T>(area: StorageArea, key: string): Record<string, T> {
  try {
    return { ...JSON.parse(readStorage(area, key) ?? "{}") };
  } catch {
    return {};
  }
}

/** Sets one entry, or with `undefined` removes it. The others stay as stored, perhaps by another tab. */
export function writeStoredEntry(area: StorageArea, key: string, name: string, value: unknown): void {
  const text = JSON.stringify({ ...readStoredMap(area, key), [name]: value });
  writeStorage(area, key, text === "{}" ? undefined : text);
}
