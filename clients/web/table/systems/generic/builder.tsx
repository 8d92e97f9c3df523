// The builder's steps: one for each group of the game's fields, then its feats, then gear.
import type { FunctionComponent } from "preact";
import { useMemo } from "preact/hooks";
import {
  type BuilderField,
  type BuilderGroup,
  Button,
  Checkbox,
  type CustomFeat,
  type CustomFile,
  type Screens as Described,
  type FileItem,
  type GenericSheet,
  isGm,
  Stepper,
  sameName,
  TextField,
} from "../../kit/index.ts";
import { DerivedStats } from "../../play/characters/builder.tsx";
import type { Step } from "../../play/characters/builder-pages.tsx";
import { StartingGear } from "../../play/characters/starting-gear.tsx";
import { contentEntries } from "../../play/content.ts";
import { merged } from "../../play/form.tsx";
import { PickAmong, pairs } from "./offer-form.tsx";
import { facts } from "./offers.ts";

type Props = Step<CustomFile, GenericSheet>;

export const BLANK: CustomFile = { name: "" };

/** A loaded file may spell a field's name in its own way. */
const keyOf = ({ fields = {} }: CustomFile, name: string) =>
  Object.keys(fields).find((each) => sameName(each, name)) ?? name;

function Entry({ field, ...step }: Props & { field: BuilderField }) {
  const { args, change } = step;
  const { name, kind, start, text, options = [] } = field;
  const key = keyOf(args, name);
  const value = args.fields?.[key] ?? start;
  const set = (to: typeof value) =>
    change({ fields: merged(args.fields ?? {}, { [key]: to === start ? undefined : to }) });
  if (kind === "flag") return <Checkbox label={name} hint={text} value={value === true} onChange={set} />;
  if (kind === "text") return <TextField label={name} hint={text} value={String(value)} onChange={set} />;
  if (kind === "choice") {
    const chosen = options.find((each) => sameName(each.name, String(value)));
    return (
      <PickAmong
        label={name}
        hint={facts(text, chosen?.text)}
        options={pairs(options.map((each) => each.name))}
        value={chosen?.name ?? ""}
        onChange={set}
      />
    );
  }
  return <Rank {...step} field={field} value={Number(value)} onChange={set} />;
}

function Rank(props: Props & { field: BuilderField; value: number; onChange(rank: number): void }) {
  const { field, value, sheet, limits } = props;
  const { name, text } = field;
  const [lowest = 0, highest = 0] = limits[name] ?? [];
  const score = sheet?.values[name];
  // Compared only as a sheet arrives, since until then it is the score of the rank before.
  const differs = useMemo(() => score !== undefined && score !== value, [sheet]);
  // The GM may make an exception to the limits.
  const bounds = limits[name] && !isGm.value && { min: lowest, max: highest };
  const inPercent = highest - lowest >= 40 && highest <= 100;
  return (
    <li>
      <span class="grow">
        {name} <small class="muted">{facts(limits[name]?.join(" to "), text)}</small>
      </span>
      {differs && (
        <span class="number" title="With its base and any effects">
          <small class="muted">makes</small> {score}
        </span>
      )}
      <Stepper
        label={name}
        bare
        {...bounds}
        step={inPercent ? 5 : 1}
        value={value}
        onChange={props.onChange}
      />
    </li>
  );
}

function WorkedOut({ sheet }: { sheet?: GenericSheet }) {
  const lines = sheet?.groups.flatMap((group) => group.lines) ?? [];
  const stats = lines
    .filter(({ kind }) => kind === "formula" || kind === "pool")
    .map(({ name }) => [name, String(sheet?.values[name])]);
  return stats.length > 0 ? <DerivedStats stats={Object.fromEntries(stats)} /> : null;
}

function Fields({ group, ...step }: Props & { group: BuilderGroup }) {
  const entries = (numbers: boolean) =>
    group.fields
      .filter(({ kind }) => (kind === "number") === numbers)
      .map((field) => <Entry key={field.name} {...step} field={field} />);
  const numbers = entries(true);
  return (
    <>
      {entries(false)}
      {numbers.length > 0 && (
        <>
          <ul class="lines ranks">{numbers}</ul>
          <WorkedOut sheet={step.sheet} />
        </>
      )}
    </>
  );
}

function ReadyMade({ files, args, change }: Props & { files: Described["ready_made"] }) {
  if (files.length === 0) return null;
  const begin = (file: Omit<CustomFile, "items"> & { items?: (FileItem | string)[] }) =>
    change({
      // A name of the player's own is kept.
      name: args.name && !files.some(({ name }) => name === args.name) ? args.name : file.name,
      fields: file.fields,
      feats: file.feats,
      items: file.items?.map((item) => (typeof item === "string" ? { name: item } : item)),
      notes: file.notes ?? args.notes,
    });
  return (
    <div class="row">
      <span class="hint">Or start from</span>
      {(files as unknown as CustomFile[]).map((file) => (
        <Button key={file.name} small icon="person" onClick={() => begin(file)}>
          {file.name}
        </Button>
      ))}
    </div>
  );
}

function Feats({ feats, args, change, sheet }: Props & { feats: Described["feats"] }) {
  const others = (name: string) => (args.feats ?? []).filter((each) => !sameName(each, name));
  return (
    <>
      {feats.map(({ name, text, budget, cost }) => (
        <Checkbox
          key={name}
          label={name}
          hint={facts(text, `${budget}: ${cost}`)}
          value={args.feats?.some((each) => sameName(each, name)) ?? false}
          onChange={(taken) => change({ feats: taken ? [...others(name), name] : others(name) })}
        />
      ))}
      <WorkedOut sheet={sheet} />
    </>
  );
}

function Gear(step: Props) {
  const feats = contentEntries<CustomFeat>("feats");
  const given = (step.sheet?.feats ?? []).flatMap(
    ({ name }) => feats.find((feat) => feat.name === name)?.items ?? [],
  );
  return (
    <>
      {given.length > 0 && (
        <p>
          {step.args.items?.length ? "This list takes the place of: " : "If you add none, they start with: "}
          <strong>{given.join(", ")}</strong>.
        </p>
      )}
      <StartingGear {...step} />
    </>
  );
}

export function stepsOf({ groups, feats, ready_made }: Described): Record<string, FunctionComponent<Props>> {
  const steps: [string, FunctionComponent<Props>][] = groups.map((group) => [
    group.name,
    (step) => <Fields {...step} group={group} />,
  ]);
  const add = (name: string, Step: FunctionComponent<Props>) =>
    steps.push([groups.some((group) => group.name === name) ? `Starting ${name.toLowerCase()}` : name, Step]);
  if (feats.length > 0) add("Feats", (step) => <Feats {...step} feats={feats} />);
  add("Gear", Gear);
  return Object.fromEntries(
    steps.map(([name, Step], place) => [
      name,
      (step: Props) => (
        <>
          {place === 0 && <ReadyMade {...step} files={ready_made} />}
          <Step {...step} />
        </>
      ),
    ]),
  );
}
