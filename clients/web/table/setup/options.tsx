import { useState } from "preact/hooks";
import {
  Button,
  Checkbox,
  canAct,
  isGm,
  type OptionFacts,
  Refusal,
  rules,
  Section,
  Stepper,
  useAction,
  view,
} from "../kit/index.ts";

export function Options() {
  return (
    <Section title="House rules">
      {isGm.value && <p class="muted">A change applies from now on. The past stays as it was.</p>}
      <ul class="list card">
        {rules.value?.options.map((option) => (
          <Option key={option.name} option={option} />
        ))}
      </ul>
    </Section>
  );
}

function Option({ option: { name, text, lowest, highest, default: usual } }: { option: OptionFacts }) {
  const [draft, setDraft] = useState<number>();
  const action = useAction(draft);
  const value = view.value.options[name] ?? usual;
  const set = (to: number | boolean) =>
    action.run("option.set", { option: name, value: to }, { done: () => setDraft(undefined) });
  if (!isGm.value || !canAct.value) {
    return (
      <li>
        <span class="grow">{text}</span>
        <b>{typeof value === "number" ? value : value ? "Yes" : "No"}</b>
      </li>
    );
  }
  return (
    <li>
      {typeof value === "boolean" ? (
        <Checkbox label={text} value={action.busy ? !value : value} onChange={set} />
      ) : (
        <>
          <div class="option-text">
            {text}
            {value !== usual && <span class="hint">Usually {usual}</span>}
          </div>
          <Stepper label={text} bare min={lowest} max={highest} value={draft ?? value} onChange={setDraft} />
          {draft !== undefined && draft !== value && (
            <Button kind="primary" busy={action.busy} onClick={() => set(draft)}>
              Save
            </Button>
          )}
        </>
      )}
      <Refusal of={action} />
    </li>
  );
}
