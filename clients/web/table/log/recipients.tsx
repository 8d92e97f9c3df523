import { hearersAt } from "../../client/src/chat.ts";
import { type Named, readWhisper, whisperLine } from "../../client/src/whisper.ts";
import { Button, liveView, mentions, PickMany, seat } from "../kit/index.ts";

const OFFERED = 8;

/** Who would hear the whisper that is being typed, as chips. A tap rewrites the line so that it says so. */
export function Recipients({ typed, onChange }: { typed: string; onChange(line: string): void }) {
  const named = hearersAt(liveView.value);
  const readings = readWhisper(typed, named);
  const [reading] = readings;
  if (readings.length > 1 || reading?.doubt) {
    return (
      <fieldset class="field">
        <legend>
          {readings.length > 1 ? "Who is this for?" : `Is “${reading?.doubt}” a name? Mend it, or send to`}
        </legend>
        <div class="chips">
          {readings.map((each) => (
            <Button
              key={whisperLine(each, named)}
              small
              icon="lock"
              onClick={() => onChange(whisperLine(each, named))}
            >
              {each.to.map(([, name]) => name).join(" and ")}
              {each.to.length === 1 && " alone"}
            </Button>
          ))}
        </div>
      </fieldset>
    );
  }
  const to = reading?.to ?? [];
  // With no name yet, the first word is one that is half typed, or mistyped.
  const [, begun = "", after = ""] = /^(\S*)\s*(.*)$/su.exec(typed) ?? [];
  const words = reading?.words ?? after;
  const others = named.filter((each) => each[0] !== seat.value && !to.includes(each));
  const likely = reading ? [] : others.filter(([, name]) => mentions(name, begun));
  const offered = (likely.length > 0 ? likely : others).slice(0, OFFERED);
  const pick = (ids: readonly string[]) => {
    const picked = ids.flatMap((id): Named[] => named.filter((each) => each[0] === id));
    onChange(picked.length > 0 ? whisperLine({ to: picked, words }, named) : `/w ? ${words}`);
  };
  return (
    <PickMany
      label={reading ? "Whispering to (the GM always hears)" : "Whisper to whom?"}
      options={named.filter((each) => to.includes(each) || offered.includes(each))}
      value={to.map(([id]) => id)}
      onChange={pick}
    />
  );
}
