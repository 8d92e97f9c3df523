// The fields of a kind of content, read from the server's JSON Schema, so that the form serves any game.

export interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  type?: "string" | "integer" | "boolean" | "null" | "array" | "object";
  enum?: string[];
  const?: string;
  default?: unknown;
  description?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
}

export type Definitions = Record<string, Schema>;
export type Fields = Record<string, unknown>;
/** In the form a map is a list of pairs, whose keys may be blank or alike while they are typed. */
export type Pairs = [key: string, value: unknown][];

/** One field's type, with its reference followed. An `optional` one may be null. */
export class Shape {
  readonly schema: Schema;
  readonly optional: boolean;
  /** What else a text may stand for, as a game file's stats may be numbers or formulas. */
  readonly #alternatives: Schema["type"][];
  readonly #definitions: Definitions;

  constructor(given: Schema, definitions: Definitions) {
    const members = given.anyOf?.filter(({ type }) => type !== "null") ?? [given];
    const mixed = members.length > 1 && members.some((each) => each.type === "string" && !each.enum);
    const member: Schema = mixed ? { type: "string", minLength: 1 } : (members[0] ?? given);
    this.#alternatives = mixed ? members.map(({ type }) => type) : [];
    const schema = definitions[member.$ref?.split("/").at(-1) ?? ""] ?? member;
    this.schema = { ...schema, default: given.default };
    this.optional = given.anyOf?.some(({ type }) => type === "null") ?? false;
    this.#definitions = definitions;
  }

  get choices(): string[] | undefined {
    return this.schema.enum ?? (this.schema.const ? [this.schema.const] : undefined);
  }

  /** A record's fields. */
  get fields(): [name: string, shape: Shape][] {
    return Object.entries(this.schema.properties ?? {}).map(([name, each]) => [name, this.#inner(each)]);
  }

  /** What a list or a map holds. */
  get member(): Shape {
    return this.#inner(this.schema.items ?? (this.schema.additionalProperties || {}));
  }

  get isMap(): boolean {
    return this.schema.type === "object" && !this.schema.properties;
  }

  /** An entry's value as the form holds it, with each field that was left out at its default. */
  toForm(given: unknown): unknown {
    const { type, properties, minimum = 0 } = this.schema;
    const value = given ?? this.schema.default;
    if (value === undefined && this.optional) return null;
    if (properties) return this.#eachField(value, (shape, each) => shape.toForm(each));
    if (this.isMap) return Object.entries(value ?? {}).map(([key, each]) => [key, this.member.toForm(each)]);
    if (type === "array") return ((value ?? []) as unknown[]).map((each) => this.member.toForm(each));
    if (type === "integer") return value ?? Math.max(0, minimum);
    return value ?? this.choices?.[0] ?? (type === "boolean" ? false : "");
  }

  /** Every field is sent, since one left out would keep the value of an entry that has this name. */
  toPack(value: unknown): unknown {
    if (value === null || (this.optional && value === "")) return null;
    const text = String(value).trim();
    if (this.#alternatives.includes("integer") && /^[-+]?\d+$/.test(text)) return Number(text);
    if (this.#alternatives.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
    if (this.schema.properties) return this.#eachField(value, (shape, each) => shape.toPack(each));
    if (this.isMap)
      return Object.fromEntries((value as Pairs).map(([key, each]) => [key, this.member.toPack(each)]));
    return Array.isArray(value) ? value.map((each) => this.member.toPack(each)) : value;
  }

  #inner(schema: Schema): Shape {
    return new Shape(schema, this.#definitions);
  }

  #eachField(record: unknown, convert: (shape: Shape, value: unknown) => unknown): Fields {
    const values = (record ?? {}) as Fields;
    return Object.fromEntries(this.fields.map(([name, shape]) => [name, convert(shape, values[name])]));
  }
}

export async function fetchDefinitions(): Promise<Definitions> {
  const response = await fetch("/schema.json").catch(() => undefined);
  if (!response?.ok)
    throw new Error("The form could not be fetched from the server. Close this and try again");
  return (await response.json()).$defs;
}

/** All the fields of this kind of entry but its name. */
export function shapeOfKind(kind: string, definitions: Definitions): Shape {
  const schema = Object.values(definitions).find(({ properties }) => properties?.kind?.const === kind);
  const { kind: _kind, name: _name, ...properties } = schema?.properties ?? {};
  return new Shape({ ...schema, properties }, definitions);
}

const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** What was changed between `from` and `edited`, laid over `onto`. */
export function rebased(from: unknown, edited: unknown, onto: unknown): unknown {
  if (JSON.stringify(from) === JSON.stringify(edited)) return onto;
  if (!isRecord(from) || !isRecord(edited) || !isRecord(onto)) return edited;
  return Object.fromEntries(
    Object.keys(onto).map((key) => [key, rebased(from[key], edited[key], onto[key])]),
  );
}
