// A browser may refuse storage altogether. The page then works, but forgets on a reload.
type Place = "session" | "local";

export function recall(place: Place, key: string): string | undefined {
  try {
    return window[`${place}Storage`].getItem(`rollbook.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(place: Place, key: string, value: string | undefined): void {
  try {
    const storage = window[`${place}Storage`];
    if (value === undefined) storage.removeItem(`rollbook.${key}`);
    else storage.setItem(`rollbook.${key}`, value);
  } catch {}
}
