import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { expect, type Json, type JsonMap, Malformed } from "./chain.ts";

function bytesOf(base64: string): Uint8Array {
  try {
    const text = atob(base64);
    if (btoa(text) === base64) return Uint8Array.from(text, (character) => character.charCodeAt(0));
  } catch {}
  throw new Malformed("is not in base64");
}

/** Checks the pictures that follow an export's commits: each has its hash, and a commit refers to it. */
export class PictureCheck {
  readonly count: number;
  found = 0;
  readonly #named = new Set<string>();
  #last = "";

  constructor(count: number) {
    this.count = count;
  }

  /** Takes in what a commit refers to, at any depth. */
  note(value: Json | undefined): void {
    if (!this.count || typeof value !== "object" || value === null) return;
    for (const [key, item] of Object.entries(value)) {
      if (typeof item !== "string") this.note(item);
      else if (key === "picture" || key === "portrait") this.#named.add(item);
    }
  }

  checked(line: JsonMap): JsonMap {
    const { picture, webp } = line;
    expect(
      Object.keys(line).length === 2 && typeof picture === "string" && typeof webp === "string",
      "is missing, or out of its place",
    );
    expect(bytesToHex(sha256(bytesOf(webp))) === picture, "does not match its hash");
    expect(this.#named.has(picture), "is not one that any commit refers to");
    expect(picture > this.#last, "is out of its place");
    this.#last = picture;
    this.found++;
    return line;
  }
}
