// The parts of a preview that come first: what a revision comes to, and what the GM has to decide.
import { type Answer, Checkbox, type Previewed } from "../kit/index.ts";
import type { Plan } from "./plan.ts";

export function Working({ label, percent }: { label: string; percent: number }) {
  return (
    <label class="working">
      {label}… {percent}%
      <progress max={100} value={percent} />
    </label>
  );
}

export function Lead({ preview: { result, loading, percent } }: { preview: Answer<Previewed> }) {
  if (percent !== undefined) return <Working label="Working out what would change" percent={percent} />;
  if (loading && !result) return <p class="lead muted">Working out what would change…</p>;
  if (!result?.revision?.summary) return null;
  return (
    <p class="lead" role="status" aria-label="Outcome" aria-busy={loading}>
      {result.revision.summary}
    </p>
  );
}

export function Decisions({ plan }: { plan: Plan }) {
  const revision = plan.preview.result?.revision;
  const keeping = plan.later === "keep";
  const refused = keeping ? plan.forced.among(revision?.refused) : (revision?.refused ?? []);
  const corrections = keeping ? plan.corrections.among(revision?.corrections) : [];
  return (
    <>
      {corrections.length > 0 && (
        <div class="stack tight">
          <h3 class="eyebrow">Was this already put right by hand?</h3>
          {corrections.map((each) =>
            plan.mayStrikeCorrections ? (
              <Checkbox
                key={each.seq}
                label={`Strike #${each.seq} too`}
                hint={each.text}
                value={plan.corrections.seqs.includes(each.seq)}
                onChange={(on) => plan.corrections.set(each, on)}
              />
            ) : (
              <p key={each.seq}>
                <span class="hint">#{each.seq}</span> {each.text}
              </p>
            ),
          )}
        </div>
      )}
      {refused.length > 0 && (
        <div class="stack tight">
          <h3 class="eyebrow">Can no longer happen</h3>
          <ul class="affected">
            {refused.map((each) => (
              <li key={each.seq}>
                <span class="hint">#{each.seq}</span>
                <div>
                  {each.text}
                  <p class="hint">{each.reason}</p>
                  {each.can_force && keeping && (
                    <Checkbox
                      label={`Keep #${each.seq} anyway`}
                      value={plan.forced.seqs.includes(each.seq)}
                      onChange={(on) => plan.forced.set(each, on)}
                    />
                  )}
                </div>
              </li>
            ))}
          </ul>
        </div>
      )}
      {!!revision?.passed_turns.length && (
        <div class="stack tight">
          <h3 class="eyebrow">Turns that could now be played</h3>
          <p>{revision.passed_turns.map(({ name, round }) => `${name} in round ${round}`).join(", ")}</p>
          <p class="hint">Each is passed. Afterwards, the log has “Insert what they did” under it.</p>
        </div>
      )}
    </>
  );
}
