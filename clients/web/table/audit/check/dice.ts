// Checks every die against its seed or, if an amend reused it, against the commit that first rolled it.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { canonical, expect, isWithheld, type JsonMap } from "./chain.ts";
import { type Die, totalOf } from "./formula.ts";

/** How far a die could be checked. A roll's status is the latest in this list that any of its dice has. */
const DIE_STATUSES = ["verified", "unrevealed", "withheld", "typed"] as const;
type DieStatus = (typeof DIE_STATUSES)[number];
export type Counts = Record<DieStatus, number>;

export interface CommitLine {
  seq: number;
  author: { seat: string; id: string; seen?: number };
  events: JsonMap[];
}

/** What the first pass over the file collected. It is needed because a seed is logged after its rolls. */
export interface FirstPass {
  gm: boolean;
  /** By "generation which". */
  seeds: Map<string, Uint8Array>;
  /** Each amend, and the commit that it replaces. */
  replaces: Map<number, number>;
}

type FirstRolled = Die & { purpose: unknown; status: DieStatus };

interface CommitDice {
  seq: number;
  whole: boolean;
  fresh: FirstRolled[];
  drawn: Map<string, number>;
  reusable: Map<number, FirstRolled[]>;
}

export function draw(
  seed: Uint8Array,
  seat: string,
  rolls: number,
  id: string,
  index: number,
  sides: number,
) {
  for (let attempt = 0; ; attempt++) {
    const mac = hmac(sha256, seed, utf8ToBytes(canonical([seat, rolls, id, index, attempt])));
    const number = new DataView(mac.buffer, mac.byteOffset).getUint32(0);
    if (number < 2 ** 32 - (2 ** 32 % sides)) return (number % sides) + 1;
  }
}

export class DiceCheck {
  readonly counts: Counts = { verified: 0, unrevealed: 0, withheld: 0, typed: 0 };
  /** Commits rolled on a seed that was committed after what their sender had seen. */
  raced = 0;
  readonly #firstPass: FirstPass;
  readonly #amended = new Map<number, CommitDice | undefined>();
  #seeds = { generation: 0, seq: 0, inUse: new Set<unknown>(), rolls: new Map<string, number>() };

  constructor(firstPass: FirstPass) {
    this.#firstPass = firstPass;
    for (const seq of firstPass.replaces.values()) this.#amended.set(seq, undefined);
  }

  check(line: CommitLine): void {
    const { seq, author, events } = line;
    const whole = !("digest" in line) && !events.some(isWithheld);
    const commit: CommitDice = { seq, whole, fresh: [], drawn: new Map(), reusable: new Map() };
    for (const event of events) {
      if (event.type === "SeedsCommitted") {
        const inUse = new Set(["open", "secret"]);
        this.#seeds = { generation: event.generation as number, seq, inUse, rolls: new Map() };
      } else if (event.type === "SeedRevealed") {
        this.#seeds.inUse.delete(event.which);
      } else if (event.type === "RollMade") {
        this.#roll(event, commit, author);
      } else if (event.type === "RolledBlind" && !events.some((each) => each.type === "RollMade")) {
        this.counts.withheld++;
      }
    }
    const { rolls } = this.#seeds;
    for (const which of commit.drawn.keys()) {
      rolls.set(`${which} ${author.seat}`, (rolls.get(`${which} ${author.seat}`) ?? 0) + 1);
    }
    if (commit.drawn.size && (author.seen ?? seq) < this.#seeds.seq) this.raced++;
    if (this.#amended.has(seq)) this.#amended.set(seq, commit);
  }

  #roll(roll: JsonMap, commit: CommitDice, author: CommitLine["author"]): void {
    const dice = roll.dice as unknown as Die[];
    expect(roll.v === 1, "cannot be read, and may be from a newer Rollbook");
    expect(totalOf(roll.formula as string, dice) === roll.total, "has a forged total: its dice give another");
    const statuses = dice.map((given) => {
      const die = { source: "open" as const, ...given, purpose: roll.purpose };
      if (die.kept_from !== undefined) return this.#checkReused(die, die.kept_from, commit);
      const status = this.#checkFresh(die, commit, author, !("audience" in roll));
      commit.fresh.push({ ...die, status });
      return status;
    });
    const status = DIE_STATUSES.findLast((each) => statuses.includes(each));
    if (status) this.counts[status]++;
  }

  #checkFresh(
    die: Die,
    commit: CommitDice,
    { seat, id }: CommitLine["author"],
    forEveryone: boolean,
  ): DieStatus {
    const { source = "open" } = die;
    const { generation, inUse, rolls } = this.#seeds;
    if (source === "typed") return "typed";
    expect(forEveryone === (source === "open"), "has a die from the wrong seed for its audience");
    expect(inUse.has(source), "has a die from a seed that was not committed, or was already revealed");
    const index = commit.drawn.get(source) ?? 0;
    commit.drawn.set(source, index + 1);
    if (source === "secret" && !this.#firstPass.gm) return "withheld";
    const seed = this.#firstPass.seeds.get(`${generation} ${source}`);
    if (!seed) return "unrevealed";
    const face = draw(seed, seat, rolls.get(`${source} ${seat}`) ?? 0, id, index, die.sides);
    expect(face === die.face, "has a forged die: its seed gives another face");
    return "verified";
  }

  #checkReused(die: Die & { purpose: unknown }, origin: number, commit: CommitDice): DieStatus {
    let version = commit;
    do {
      const earlier = this.#amended.get(this.#firstPass.replaces.get(version.seq) ?? 0);
      expect(earlier || !version.whole, "keeps a die from a commit that it does not amend");
      if (!earlier) return "withheld";
      version = earlier;
    } while (version.seq !== origin);
    const reusable = commit.reusable.get(origin) ?? [...version.fresh];
    commit.reusable.set(origin, reusable);
    const first = reusable
      .filter((each) => each.purpose === die.purpose && each.sides === die.sides)
      .slice(0, commit.whole && version.whole ? 1 : undefined)
      .find((each) => each.face === die.face && each.source === die.source);
    if (first) reusable.splice(reusable.indexOf(first), 1);
    expect(
      first || (!version.whole && die.source !== "open"),
      "has a forged die: the commit that it was kept from rolled another",
    );
    return first?.status ?? "withheld";
  }
}
