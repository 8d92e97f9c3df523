// The sheet: its pools at the top, and then its groups, with those that are rolled first.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import {
  Badge,
  Button,
  CommandButton,
  canAct,
  isGm,
  mentions,
  type Offer,
  type SheetGroup,
  type SheetLine,
  TextField,
} from "../../kit/index.ts";
import type { CharacterProps } from "../../play/characters/lookup.ts";
import { SheetValue } from "../../play/characters/sheet-values.tsx";
import { editLine } from "./by-hand.tsx";
import { openOffer } from "./offer-form.tsx";
import { actionsOf, facts, linesOf, sending, sheetOf, takes } from "./offers.ts";

// A few numbers with short names, such as attributes, fit side by side on a phone.
const MAX_TILES = 6;
const MAX_TILE_LETTERS = 9;
const MIN_BOXED = 3;
const SHORT_ROLL = /^(\d+d[\dF]+(?:[-+]\d+)?)(?: against|$)/;
const LINES_WITHOUT_SEARCH = 30;

type LineProps = CharacterProps & { line: SheetLine };

const checkOf = ({ who, line }: LineProps) => actionsOf(who).checks.find(({ name }) => name === line.name);

const isNumber = ({ kind }: SheetLine) => kind === "number" || kind === "formula";

function Figure(props: LineProps) {
  const { who, line } = props;
  const value = sheetOf(who).values[line.name] ?? 0;
  const check = checkOf(props);
  if (typeof value !== "number") return <span class="number">{value}</span>;
  const onRoll = check && (() => openOffer(who, check));
  return <SheetValue who={who} of={line.name} name={line.name} value={value} onRoll={onRoll} />;
}

function Pool({ who, line }: LineProps) {
  const { name, change } = line;
  const { values, most } = sheetOf(who);
  const [now, max] = [Number(values[name]), most[name] ?? 0];
  const step = (by: number) =>
    change && (
      <CommandButton
        small
        icon={by < 0 ? "minus" : "plus"}
        label={`${by < 0 ? "Lose" : "Gain"} 1 ${name}`}
        disabled={by > 0 && now >= max}
        {...sending(change.command, { character: who.id, ...change.args, by })}
      />
    );
  return (
    <li class="pool">
      <div class="wounds grow" title={line.text}>
        <span class="eyebrow">{name}</span>
        <span class="wounds-values">
          <Figure who={who} line={line} /> /{" "}
          <SheetValue who={who} of={`Maximum ${name}`} name={`Maximum ${name}`} value={max} />
        </span>
        {/* It has no colours for low and high: a full pool may be good, like Mana, or bad, like Stress. */}
        <meter aria-label={name} value={now} max={max} />
      </div>
      {step(-1)}
      {step(1)}
    </li>
  );
}

export function Vitals({ who }: CharacterProps) {
  const { health_name, values, most, xp, points } = sheetOf(who);
  const pools = linesOf(who).filter(
    ({ kind, name }) => kind === "pool" && name !== health_name && (most[name] || values[name]),
  );
  return (
    <>
      {pools.length > 0 && (
        <ul class="pools">
          {pools.map((line) => (
            <Pool key={line.name} who={who} line={line} />
          ))}
        </ul>
      )}
      {/* Not every game has XP. */}
      {(xp > 0 || points.some(({ left }) => left > 0)) && (
        <div class="row">
          {xp > 0 && (
            <>
              <span class="eyebrow">XP</span>
              <SheetValue who={who} of="xp" name="XP" value={xp} />
            </>
          )}
          {points.map(
            ({ label, left }) =>
              left > 0 && (
                <Badge key={label} tone="gold">
                  {label}: {left} unspent
                </Badge>
              ),
          )}
        </div>
      )}
    </>
  );
}

/** One tap rolls it as it usually is, unless it needs someone to roll against. */
function RollButton(props: CharacterProps & { check: Offer; small?: boolean; children: ComponentChildren }) {
  const { who, check, ...shown } = props;
  const button = { ...shown, kind: "quiet", icon: "dice" } as const;
  if (takes(check, "target")) return <Button {...button} onClick={() => openOffer(who, check)} />;
  return <CommandButton {...button} {...sending(check.command, { character: who.id, ...check.args })} />;
}

function Tile(props: LineProps) {
  const { who, line } = props;
  const check = checkOf(props) as Offer;
  const roll = SHORT_ROLL.exec(check.summary ?? "")?.[1]?.replace(/^1d/, "d");
  return (
    <li title={line.text}>
      <span class="attribute-name">{line.name}</span>
      <Figure {...props} />
      <RollButton who={who} check={check} small>
        <span class="unseen">Roll {line.name} </span>
        {roll}
      </RollButton>
    </li>
  );
}

function RollableLine(props: LineProps) {
  const { who, line } = props;
  const check = checkOf(props) as Offer;
  const marked = sheetOf(who).marked.includes(line.name);
  return (
    <li class={`rollable${marked ? " strong" : ""}`}>
      <RollButton who={who} check={check}>
        <span>
          <span class="unseen">Roll </span>
          {line.name} <small>{facts(marked && "marked", line.text)}</small>
        </span>
      </RollButton>
      <Figure {...props} />
      <Button
        kind="quiet"
        small
        icon="filter"
        label={`Odds and options for ${line.name}`}
        onClick={() => openOffer(who, check)}
      />
    </li>
  );
}

function Detail({ who, line }: LineProps) {
  const value = sheetOf(who).values[line.name];
  const words = line.kind === "flag" ? (value ? "Yes" : "No") : value || "–";
  const settled = line.kind === "choice" && value && !isGm.value;
  return (
    <li class="detail">
      <span class="muted">{line.name}</span>
      <span class="grow">{isNumber(line) ? <Figure who={who} line={line} /> : words}</span>
      {line.change && !settled && (
        <Button
          kind="quiet"
          small
          icon="edit"
          label={`Change ${line.name}`}
          onClick={() => editLine(who, line)}
        />
      )}
    </li>
  );
}

function Group({ who, group, search }: CharacterProps & { group: SheetGroup; search: string }) {
  const lines = group.lines.filter(({ kind, name }) => kind !== "pool" && mentions(name, search));
  const numbers = lines.filter(isNumber);
  const rolled = numbers.filter((line) => checkOf({ who, line }));
  const figures = numbers.filter((line) => !rolled.includes(line));
  const tiled =
    !search && rolled.length <= MAX_TILES && rolled.every(({ name }) => name.length <= MAX_TILE_LETTERS);
  const Rolled = tiled ? Tile : RollableLine;
  const boxed = figures.length >= MIN_BOXED;
  const listed = lines.filter((line) => !numbers.includes(line) || (!boxed && figures.includes(line)));
  if (lines.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">{group.name}</h3>
      {listed.length > 0 && (
        <ul class="lines">
          {listed.map((line) => (
            <Detail key={line.name} who={who} line={line} />
          ))}
        </ul>
      )}
      {rolled.length > 0 && (
        <ul class={tiled ? "attributes" : "lines"}>
          {rolled.map((line) => (
            <Rolled key={line.name} who={who} line={line} />
          ))}
        </ul>
      )}
      {boxed && (
        <dl class="stats">
          {figures.map((line) => (
            <div key={line.name} title={line.text}>
              <dt>{line.name}</dt>
              <dd>
                <Figure who={who} line={line} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

function Offers({ who, title, offers }: CharacterProps & { title: string; offers: readonly Offer[] }) {
  if (offers.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">{title}</h3>
      <ul class="lines">
        {offers.map((offer) => (
          <li key={offer.name} class="rollable offer">
            <Button
              kind="quiet"
              icon={offer.aims_at === "enemy" ? "target" : offer.odds ? "dice" : "play"}
              disabled={!canAct.value}
              onClick={() => openOffer(who, offer)}
            >
              <span>
                {offer.name} <small>{facts(offer.summary, offer.cost, offer.text)}</small>
              </span>
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Groups({ who, search }: CharacterProps & { search: string }) {
  const { groups, feats } = sheetOf(who);
  const { checks, actions } = actionsOf(who);
  const onLines = new Set(linesOf(who).flatMap(({ kind, name }) => (kind === "pool" ? [] : name)));
  const isRolled = ({ lines }: SheetGroup) =>
    Number(lines.some((line) => isNumber(line) && checkOf({ who, line })));
  const found = <T extends { name: string }>(some: T[]) => some.filter(({ name }) => mentions(name, search));
  return (
    <div class="skill-groups described">
      {groups
        .toSorted((a, b) => isRolled(b) - isRolled(a))
        .map((group) => (
          <Group key={group.name} who={who} group={group} search={search} />
        ))}
      <Offers
        who={who}
        title="Other checks"
        offers={found(checks).filter(({ name }) => !onLines.has(name))}
      />
      <Offers who={who} title="Actions" offers={found(actions)} />
      {found(feats).length > 0 && (
        <div class="stack tight">
          <h3 class="eyebrow">Feats</h3>
          <ul class="lines">
            {found(feats).map(({ name, text }) => (
              <li key={name} class="feat">
                <strong>{name}</strong> <small class="muted">{text}</small>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

export function Stats({ who }: CharacterProps) {
  const [search, setSearch] = useState("");
  const label = "Find on the sheet";
  return (
    <>
      {(search || linesOf(who).length > LINES_WITHOUT_SEARCH) && (
        <div class="no-print">
          <TextField label={label} bare placeholder={label} value={search} onChange={setSearch} />
        </div>
      )}
      <div class={search && "no-print"}>
        <Groups who={who} search={search} />
      </div>
      {search && (
        <div class="print-only">
          <Groups who={who} search="" />
        </div>
      )}
    </>
  );
}
