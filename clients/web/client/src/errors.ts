import type { ErrorFrame } from "./protocol.ts";

/** The server's codes, and `closed`: the connection ended for good before an answer came. */
export type ErrorCode = ErrorFrame["code"] | "closed";

export class RollbookError extends Error {
  override readonly name = "RollbookError";
  readonly code: ErrorCode;
  /** With `has_dependents`, the commits that depend on the one to be struck. */
  readonly seqs: readonly number[];
  /** This seat may send the command again with `anyway`. */
  readonly anyway: boolean;
  /** Set if the request was rate-limited: it may be sent again after this long. */
  readonly waitMs: number | undefined;

  constructor(refusal: {
    code: ErrorCode;
    message: string;
    seqs?: readonly number[];
    anyway?: boolean;
    wait_ms?: number;
  }) {
    super(refusal.message);
    this.code = refusal.code;
    this.seqs = refusal.seqs ?? [];
    this.anyway = refusal.anyway ?? false;
    this.waitMs = refusal.wait_ms;
  }
}
