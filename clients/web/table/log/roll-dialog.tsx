import { useState } from "preact/hooks";
import { Button, CommandDialog, PickOne, TextField } from "../kit/index.ts";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

/** One more die: the same again raises the last count, and another is added on. */
function withDie(dice: string, sides: number): string {
  const last = new RegExp(`(\\d*)d${sides}$`);
  if (last.test(dice)) return dice.replace(last, (_, count) => `${Number(count || 1) + 1}d${sides}`);
  return `${dice && `${dice} + `}1d${sides}`;
}

export function RollDialog({ onClose }: { onClose(): void }) {
  const [dice, setDice] = useState("");
  const [audience, setAudience] = useState<"everyone" | "gm" | "blind">("everyone");
  return (
    <CommandDialog
      title="Roll dice"
      submit="Roll"
      rolls
      command="roll"
      args={{ dice, audience }}
      onClose={onClose}
    >
      <TextField label="Dice" placeholder="2d6+3 # reason" required value={dice} onChange={setDice} />
      <div class="dice-tray">
        {SIDES.map((sides) => (
          <Button key={sides} small onClick={() => setDice(withDie(dice.trim(), sides))}>
            d{sides}
          </Button>
        ))}
      </div>
      <PickOne
        label="Who sees it"
        options={[
          ["everyone", "Everyone"],
          ["gm", "Me and GM"],
          ["blind", "GM only"],
        ]}
        value={audience}
        onChange={setAudience}
      />
    </CommandDialog>
  );
}
