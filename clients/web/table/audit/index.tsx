import { CommandButton, role, Section } from "../kit/index.ts";

export function Audit() {
  return (
    <Section title="Dice">
      <p class="muted">Revealing the seeds lets anyone check every roll so far.</p>
      <div class="row">
        <CommandButton command="dice.reveal" args={{}} disabled={role.value === "spectator"}>
          Reveal the dice
        </CommandButton>
      </div>
    </Section>
  );
}
