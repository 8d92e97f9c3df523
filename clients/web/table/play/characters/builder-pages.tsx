// The builder's pages and its running appraisal, for making a character and for editing how one was made.
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";
import { type Appraised, type ArgsOf, Tabs, TextField, useQuery } from "../../kit/index.ts";
import type { FieldsProps } from "../form.tsx";

export interface Step<Draft, Sheet> extends FieldsProps<Draft> {
  /** The sheet that the server last worked out for the draft. */
  sheet?: Sheet;
  limits: Appraised["limits"];
  unequipped?: Appraised["unequipped"];
}

const scrollToTop = (step: HTMLElement | null): void => step?.parentElement?.scrollTo(0, 0);

export function PointsAndFaults({ appraisal, error }: { appraisal?: Appraised; error?: string }) {
  const faults = error ? [error] : (appraisal?.faults ?? []);
  return (
    <div class="points-and-faults stack tight" role="status" aria-label="Points and faults">
      <div class="row">
        {appraisal?.points.map(({ label, left, of }) => (
          <span key={label} class={`points tone-${left < 0 ? "bad" : left ? "gold" : "good"}`}>
            {label}: <strong>{Math.abs(left)}</strong> {left < 0 ? "over" : "left of"} {of}
          </span>
        ))}
      </div>
      {faults.length > 0 && (
        <ul class="notice faults tone-bad">
          {faults.map((fault) => (
            <li key={fault}>{fault}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** `appraisal` is the last one of a sheet, so that the pages keep their rows while the draft has a fault. */
export function useAppraisal(source: ArgsOf<"character.appraise">, before?: number) {
  const answer = useQuery("character.appraise", source, before);
  const last = useRef<Appraised>(undefined);
  if (answer.result && source.sheet)
    last.current = { ...answer.result, sheet: answer.result.sheet ?? last.current?.sheet };
  return { answer, appraisal: last.current };
}

interface Props<Draft> extends FieldsProps<Draft> {
  steps: Record<string, ComponentType<never>>;
  step: number;
  onStep(step: number): void;
  appraisal?: Appraised;
}

export function BuilderPages<Draft extends { name: string }>(props: Props<Draft>) {
  const { steps, step, args, change, appraisal } = props;
  const names = Object.keys(steps);
  const Current = Object.values(steps)[step] as ComponentType<Step<Draft, unknown>> | undefined;
  return (
    <>
      <div key={step} class="builder stack" ref={scrollToTop}>
        {step === 0 && (
          <TextField label="Name" value={args.name} onChange={(name) => change({ name } as Partial<Draft>)} />
        )}
        {Current && (
          <Current
            args={args}
            change={change}
            sheet={appraisal?.sheet}
            limits={appraisal?.limits ?? {}}
            unequipped={appraisal?.unequipped}
          />
        )}
      </div>
      <div class="builder-steps">
        <Tabs
          label="Steps"
          tabs={names}
          value={names[step] ?? ""}
          onChange={(name) => props.onStep(names.indexOf(name))}
        />
      </div>
    </>
  );
}
