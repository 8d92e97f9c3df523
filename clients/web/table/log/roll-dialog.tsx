import { useState } from "preact/hooks";
import { whose } from "../../client/src/chat.ts";
import { Button, CommandDialog, PickOne, seat, TextField, view } from "../kit/index.ts";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

// The sum at the start of a roll: all that comes before its comparison or its reason.
const MODIFIER = String.raw`(?:\s*(?:r[or]|cs)(?:\s*[<>]?=?\s*\d+)?|!(?:[<>]?=?\d+)?|\s*[kd][hl]\s*\d*|[kd]\d+|x|\s*-\s*[lh])`;
const DICE = String.raw`\d*\s*d\s*(?:\d+|%)(?:${MODIFIER}+(?![a-z]))?`;
const SUM = new RegExp(
  String.raw`^(?:/r(?:oll)?)?(?:\s*(?:${DICE}|\d+(?!\d|st|nd|rd|th)|[-+*/)−×÷]|x(?=\s*\d)|\((?!\s*[a-ce-z])|\[[^\]]*\]))*`,
  "i",
);

/** One more die in the sum: the same again raises the last count, and another is added on. */
function withDie(typed: string, sides: number): string {
  const sum = SUM.exec(typed)?.[0].trimEnd() ?? "";
  const after = typed.slice(sum.length).replace(/^\S/, " $&");
  const last = new RegExp(`(^|\\+\\s*)(\\d*)d${sides}$`, "i");
  if (last.test(sum))
    return sum.replace(last, (_, plus, count) => `${plus}${Number(count || 1) + 1}d${sides}`) + after;
  return `${sum}${/(^|[-+*/(−×÷])$/.test(sum) ? "" : " + "}1d${sides}${after}`;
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
      args={{ dice, audience, ...whose(dice, view.value, seat.value) }}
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
