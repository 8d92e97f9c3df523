// What a change to the past will send, as the GM's choices about later play shape it.
import { useRef, useState } from "preact/hooks";
import {
  type Answer,
  type ArgsOf,
  type Edit,
  type EntryRefused,
  isGm,
  type LaterCorrection,
  type Previewed,
  usePreview,
} from "../kit/index.ts";

export type HistoryCommand = "undo" | "redo" | "rewind" | "amend" | "revise" | "request.approve";

export interface Change<N extends HistoryCommand = HistoryCommand> {
  command: N;
  /** Undefined until a form has enough to preview. */
  args: ArgsOf<N> | undefined;
  /** The same change as a revision, if it can be one. Later corrections can then be struck with it. */
  edits?: Edit[];
}

const MAY_KEEP_LATER: readonly HistoryCommand[] = ["undo", "redo", "amend", "request.approve"];

const strike = (seq: number): Edit => ({ op: "strike", seq });

/** A preview puts only its first entries into words. Those that it leaves out are later dependents. */
function countDependents(preview: Previewed | undefined): number {
  const { struck = [], restored = [], seqs = [] } = preview ?? {};
  const listed = struck.filter(({ dependent }) => dependent).length;
  return listed && listed + seqs.length - struck.length - restored.length;
}

/** Entries that the user has ticked. Each stays on offer, though the next preview no longer lists it. */
function useTicked<T extends { seq: number }>() {
  const [ticked, setTicked] = useState<T[]>([]);
  const seqs = ticked.map(({ seq }) => seq);
  return {
    seqs,
    among: (listed: readonly T[] = []) =>
      [...ticked, ...listed.filter(({ seq }) => !seqs.includes(seq))].sort((a, b) => a.seq - b.seq),
    set: (entry: T, on: boolean) =>
      setTicked([...ticked.filter(({ seq }) => seq !== entry.seq), ...(on ? [entry] : [])]),
  };
}

/** While `sending`, nothing is asked: each commit of the revision would start another preview. */
export function usePlan(change: Change, sending: boolean) {
  const [anyway, setAnyway] = useState(false);
  const [chosen, setLater] = useState<"keep" | "strike">("keep");
  const forced = useTicked<EntryRefused>();
  const corrections = useTicked<LaterCorrection>();
  const edits = change.command === "revise" ? (change.args as ArgsOf<"revise">)?.edits : change.edits;
  const mayKeep = isGm.value && MAY_KEEP_LATER.includes(change.command);
  const force = forced.seqs.length > 0 && { force: forced.seqs };
  const usePreviewOf = ({ command, args }: Change, wanted = true): Answer<Previewed> => {
    const last = useRef<Answer<Previewed>>({ loading: false });
    const answer = usePreview(command, wanted && !sending ? args : undefined, anyway);
    if (!sending) last.current = answer;
    return last.current;
  };

  const keeping: Change =
    edits && corrections.seqs.length > 0
      ? {
          command: "revise",
          args: change.args && { edits: [...edits, ...corrections.seqs.map(strike)], ...force },
        }
      : {
          command: change.command,
          args: change.args && { ...change.args, ...(mayKeep && { keep_later: true }), ...force },
        };
  const kept = usePreviewOf(keeping);
  const plain = usePreviewOf(change, mayKeep);

  // A redo cannot strike what is in its way, but a revision can.
  const inTheWay =
    change.command === "redo" && plain.error?.code === "has_dependents" ? plain.error.seqs : [];
  const restores = kept.result?.revision?.edited.map((seq): Edit => ({ op: "restore", seq }));
  const clearing: Change = {
    command: "revise",
    args: restores && { edits: [...inTheWay.map(strike), ...restores] },
  };
  const cleared = usePreviewOf(clearing, inTheWay.length > 0);

  const listed = countDependents((mayKeep ? plain : kept).result);
  const dependents = cleared.result ? inTheWay.length : listed;
  const later = dependents > 0 && (chosen === "strike" || !mayKeep) ? "strike" : "keep";
  const way =
    later === "keep"
      ? { ...keeping, preview: kept }
      : cleared.result
        ? { ...clearing, preview: cleared }
        : {
            command: change.command,
            args: { ...change.args, with_dependents: true },
            preview: mayKeep ? plain : kept,
          };
  return {
    ...way,
    anyway,
    doItAnyway: () => setAnyway(true),
    /** How many later entries striking would take, and how many will be taken as things are chosen. */
    dependents,
    striking: later === "strike" ? dependents : 0,
    later: later as typeof chosen,
    setLater,
    forced,
    corrections,
    mayStrikeCorrections: edits !== undefined,
  };
}

export type Plan = ReturnType<typeof usePlan>;
