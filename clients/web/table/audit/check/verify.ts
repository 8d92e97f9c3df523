// Verifies an export in two streaming passes: first the hash chain, then the dice.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonical, commitHash, expect, isMap, isWithheld, type JsonMap, Malformed } from "./chain.ts";
import { type CommitLine, type Counts, DiceCheck, type FirstPass } from "./dice.ts";
import { linesOf, parseLine } from "./lines.ts";
import { PictureCheck } from "./pictures.ts";

export interface SavedHash {
  seq: number;
  /** The hash, or its beginning. */
  hash: string;
}

export interface Verdict extends SavedHash {
  rolls: Counts;
  /** Commits that are withheld whole. */
  sealed: number;
  raced: number;
}

export class VerificationError extends Error {
  /** The first bad commit, if the fault is in one. */
  readonly seq: number | undefined;

  constructor(cause: string, seq?: number) {
    super(seq ? `The export is damaged at #${seq}: that commit ${cause}` : cause);
    this.seq = seq;
  }
}

/** Describes an error that a malformed file caused. Any other error is rethrown. */
function causeOf(fault: unknown): string {
  if (fault instanceof Malformed) return fault.message;
  if (fault instanceof TypeError || fault instanceof RangeError) return "is not in the form of a commit";
  throw fault;
}

function readHeader(text: string | undefined): JsonMap {
  const header = parseLine(text ?? "");
  expect(header.format === "rollbook-export", "is not an export's header");
  const [version, keys] = "pictures" in header ? [2, 9] : [1, 8];
  if (Number(header.version) > version) throw new VerificationError("This export is from a newer Rollbook");
  expect(header.version === version && Object.keys(header).length === keys, "is not an export's header");
  expect(version === 1 || (typeof header.pictures === "number" && header.pictures > 0), "counts no pictures");
  return header;
}

class Chain implements FirstPass {
  readonly gm: boolean;
  readonly seeds = new Map<string, Uint8Array>();
  readonly replaces = new Map<number, number>();
  seq = 0;
  hash = "";
  sealed = 0;
  readonly #header: JsonMap;
  readonly #saved: readonly SavedHash[];
  readonly #seal = sha256.create();
  readonly #found: JsonMap = {};
  readonly #pictures: PictureCheck;
  #committed: JsonMap = { generation: 0 };

  constructor(header: JsonMap, saved: readonly SavedHash[]) {
    this.gm = header.role === "gm";
    this.#header = header;
    this.#saved = saved;
    this.#pictures = new PictureCheck(Number(header.pictures ?? 0));
    if (header.seat === "") this.#found.role = "spectator";
    this.#seal.update(utf8ToBytes(`${canonical(header)}\n`));
  }

  async follow(lines: AsyncGenerator<string, void>): Promise<void> {
    let closing: JsonMap | undefined;
    try {
      for await (const text of lines) {
        if (closing) throw new VerificationError("The export is damaged: it goes on after its closing line");
        const line = parseLine(text);
        if ("seal" in line && !("seq" in line)) closing = line;
        else if (this.#pictureIsDue)
          this.#seal.update(utf8ToBytes(`${canonical(this.#pictures.checked(line))}\n`));
        else this.#link(line);
      }
      expect(closing, "is missing: the file is cut short");
      expect(!this.#pictureIsDue, "is missing, though the header counts it");
    } catch (fault) {
      const cause = causeOf(fault);
      if (this.#pictureIsDue)
        throw new VerificationError(
          `The export is damaged: its picture ${this.#pictures.found + 1} ${cause}`,
        );
      if (this.seq === this.#header.commits)
        throw new VerificationError(`The export's closing line ${cause}`);
      throw new VerificationError(cause, this.seq + 1);
    }
    this.#close(closing);
  }

  get #pictureIsDue(): boolean {
    return this.seq === this.#header.commits && this.#pictures.found < this.#pictures.count;
  }

  #link(line: JsonMap): void {
    const seq = this.seq + 1;
    expect(line.seq === seq, "is missing, or out of its place");
    const hash = commitHash(this.hash, line);
    expect(line.hash === hash, "does not match its hash");
    expect(
      this.#saved.every((saved) => saved.seq !== seq || hash.startsWith(saved.hash)),
      "does not have the hash that was kept: history has changed, here or earlier",
    );
    const { author } = line;
    const events = line.events as JsonMap[];
    expect(
      isWithheld(line) || (isMap(author) && typeof author.seat === "string" && typeof author.id === "string"),
      "has no valid author",
    );
    expect(!this.gm || ![line, ...events].some(isWithheld), "has events withheld, in a GM's export");
    let copied = false;
    for (const event of events) {
      copied ||= event.type === "TableCopied";
      this.#note(event, seq, copied);
    }
    this.#seal.update(utf8ToBytes(`${canonical(line)}\n`));
    this.#pictures.note(line);
    if (isWithheld(line)) this.sealed++;
    [this.seq, this.hash] = [seq, hash];
  }

  #note(event: JsonMap, seq: number, copied: boolean): void {
    const generation = this.#committed.generation as number;
    if (event.type === "TableOpened" && seq === 1) {
      this.#found.system = event.system;
    } else if (event.type === "SeatInvited" && event.seat === this.#header.seat) {
      this.#found.role = event.role;
    } else if (event.type === "SeedsCommitted") {
      const owed = this.gm ? ["open", "secret"] : ["open"];
      expect(event.generation === generation + 1, "commits dice seeds out of turn");
      expect(
        !generation || copied || owed.every((which) => this.seeds.has(`${generation} ${which}`)),
        "replaces a dice seed without revealing it",
      );
      this.#committed = event;
    } else if (event.type === "SeedRevealed") {
      const { seed, which } = event;
      expect(event.generation === generation, "reveals a dice seed that is not in use");
      expect(
        typeof seed === "string" &&
          /^([0-9a-f]{2})*$/.test(seed) &&
          bytesToHex(sha256(hexToBytes(seed))) === this.#committed[which as string],
        "reveals a dice seed that is not the one committed",
      );
      this.seeds.set(`${generation} ${which}`, hexToBytes(seed));
    } else if (event.type === "Amended") {
      const earlier = event.seq as number;
      expect(earlier >= 1 && earlier < seq, "amends a commit that does not come before it");
      this.replaces.set(seq, earlier);
    }
  }

  #close(closing: JsonMap): void {
    const { commits, head, system, role } = this.#header;
    if (this.seq < Number(commits))
      throw new VerificationError("is missing, though the header counts it", this.seq + 1);
    const found = this.#found;
    if (
      !this.seq ||
      commits !== this.seq ||
      head !== this.hash ||
      system !== found.system ||
      role !== found.role
    ) {
      throw new VerificationError("The export is damaged: its header does not match its commits");
    }
    if (canonical(closing) !== canonical({ end: this.seq, seal: bytesToHex(this.#seal.digest()) })) {
      throw new VerificationError(
        "The export's seal is broken: the header or the closing line has been changed, or something has been swapped for its digest",
      );
    }
    const beyond = this.#saved.find((saved) => saved.seq > this.seq);
    if (beyond)
      throw new VerificationError(
        "is missing, though its hash was kept: history is shorter than it was",
        beyond.seq,
      );
  }
}

/** Throws a `VerificationError` for the first fault in the file. */
export async function verify(
  file: Blob,
  saved: readonly SavedHash[] = [],
  progress: (share: number) => void = () => {},
): Promise<Verdict> {
  const lines = linesOf(file, (share) => progress(share * 0.75));
  let chain: Chain;
  try {
    chain = new Chain(readHeader((await lines.next()).value ?? undefined), saved);
  } catch (fault) {
    throw new VerificationError(
      `This is not a Rollbook export, or its header is damaged: it ${causeOf(fault)}`,
    );
  }
  let broken: VerificationError | undefined;
  try {
    await chain.follow(lines);
  } catch (fault) {
    if (!(fault instanceof VerificationError)) throw fault;
    broken = fault; // Thrown later: a forged die may come before it.
  }
  const dice = new DiceCheck(chain);
  let seq = 0;
  for await (const text of linesOf(file, (share) => progress(0.75 + share / 4))) {
    try {
      if (seq) dice.check(JSON.parse(text) as CommitLine);
    } catch (fault) {
      throw new VerificationError(causeOf(fault), seq);
    }
    if (seq++ === chain.seq) break;
  }
  if (broken) throw broken;
  return { seq: chain.seq, hash: chain.hash, rolls: dice.counts, sealed: chain.sealed, raced: dice.raced };
}
