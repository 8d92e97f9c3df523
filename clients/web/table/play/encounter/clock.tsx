import { Button, canAct, Field, Icon, isGm, Menu, type RestArgs, Stepper, view } from "../../kit/index.ts";
import { idsOf, party } from "../characters/lookup.ts";
import { type FieldsProps, openForm } from "../form.tsx";
import { CharactersField, hasCharacters } from "../pickers.tsx";

const HOUR = 60;
const DAY = 24 * HOUR;
const SPANS = { "10 minutes": 10, "An hour": HOUR, "A day": DAY, "A week": 7 * DAY };

export function SpanFields({ args: { minutes }, change }: FieldsProps<{ minutes: number }>) {
  const [hours, rest] = [Math.floor(minutes / HOUR), minutes % HOUR];
  return (
    <>
      <div class="row">
        {Object.entries(SPANS).map(([name, span]) => (
          <Button key={name} small pressed={span === minutes} onClick={() => change({ minutes: span })}>
            {name}
          </Button>
        ))}
      </div>
      <div class="columns">
        <Stepper
          label="Hours"
          min={0}
          value={hours}
          onChange={(to) => change({ minutes: to * HOUR + rest })}
        />
        <Stepper
          label="Minutes"
          min={0}
          step={5}
          value={rest}
          onChange={(to) => change({ minutes: hours * HOUR + to })}
        />
      </div>
    </>
  );
}

export function TimeFields({ args: { minute }, change }: FieldsProps<{ minute: number }>) {
  const [day, time] = [Math.floor(minute / DAY), minute % DAY];
  const setTime = ({ valueAsNumber: ms }: HTMLInputElement) =>
    Number.isNaN(ms) || change({ minute: day * DAY + ms / 60_000 });
  return (
    <>
      <div class="columns">
        <Stepper
          label="Day"
          min={1}
          value={day + 1}
          onChange={(to) => change({ minute: (to - 1) * DAY + time })}
        />
        <Field label="Time">
          {(id) => (
            <input
              id={id}
              type="time"
              required
              defaultValue={new Date(time * 60_000).toISOString().slice(11, 16)}
              onInput={(event) => setTime(event.currentTarget)}
            />
          )}
        </Field>
      </div>
      <p class="hint">This only corrects the clock: no time passes for anyone.</p>
    </>
  );
}

export function RestFields({ args, change }: FieldsProps<RestArgs>) {
  return (
    <>
      <Stepper label="Hours" min={1} value={args.hours ?? 8} onChange={(hours) => change({ hours })} />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function rest(): void {
  openForm({
    title: "Rest",
    submit: "Rest",
    command: "rest",
    start: { characters: idsOf(party()) },
    Fields: RestFields,
    ready: hasCharacters,
  });
}

function passTime(): void {
  openForm({
    title: "Let time pass",
    submit: "Let it pass",
    command: "clock.advance",
    start: { minutes: HOUR },
    Fields: SpanFields,
    ready: (args) => args.minutes > 0,
  });
}

function setClock(): void {
  openForm({
    title: "Set the clock",
    submit: "Set",
    command: "clock.set",
    start: { minute: view.value.clock.minute },
    Fields: TimeFields,
  });
}

export function Clock() {
  return (
    <div class="clock row">
      <Icon name="clock" />
      <span class="grow number">{view.value.clock.text}</span>
      {isGm.value && (
        <fieldset class="row" disabled={!canAct.value}>
          <Button small icon="moon" onClick={rest}>
            Rest
          </Button>
          <Menu
            small
            label="Clock"
            items={[
              { label: "Let time pass…", icon: "forward", onSelect: passTime },
              { label: "Set the clock…", icon: "edit", onSelect: setClock },
            ]}
          />
        </fieldset>
      )}
    </div>
  );
}
