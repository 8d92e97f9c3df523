import { merge } from "node-diff3";

export interface Written {
  title: string;
  folder: string;
  text: string;
}

/** Both people's changes to `base`. Where they changed the same lines, both are kept, between marks. */
export function merged(mine: Written, base: Written, theirs: Written): Written & { clashed: boolean } {
  const lines = ({ text }: Written) => text.split("\n");
  const label = { a: "Yours", b: "Theirs" };
  const { result, conflict } = merge(lines(mine), lines(base), lines(theirs), { label });
  const either = (key: "title" | "folder") => (mine[key] === base[key] ? theirs : mine)[key];
  return { title: either("title"), folder: either("folder"), text: result.join("\n"), clashed: conflict };
}
