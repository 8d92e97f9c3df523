import { Notice, type ResultOf } from "../kit/index.ts";
import { Bar, Histogram, percent } from "./plots.tsx";

type Props = { odds: ResultOf<"encounter.simulate"> };

const OTHER_TONES = ["odds-foes", "odds-third", "odds-fourth"];
const CUT = { asked: " before it was stopped", time: " before the time ran out" };

const titled = (side: string) => side.charAt(0).toUpperCase() + side.slice(1);

/** The party comes first, and is always green. */
function sidesOf({ wins }: Props["odds"]) {
  const others = Object.keys(wins).filter((side) => side !== "party");
  return [
    ...(Object.hasOwn(wins, "party") ? [{ side: "party", tone: "odds-party" }] : []),
    ...others.map((side, place) => ({ side, tone: OTHER_TONES[place % OTHER_TONES.length] ?? "" })),
  ];
}

function Winners({ odds }: Props) {
  const { fights, wins, ranges, draws, endless, cut_short } = odds;
  const sides = sidesOf(odds);
  return (
    <div class="stack">
      <ul class="odds-winners" aria-label="Who wins">
        {sides.map(({ side, tone }) => (
          <li key={side} class={tone}>
            <span class="eyebrow">{side} win</span>
            <strong>{percent(wins[side] ?? 0, fights)}</strong>{" "}
            <span class="muted">{ranges[side]?.join("–")}%</span>
          </li>
        ))}
      </ul>
      <Bar parts={sides.map(({ side, tone }) => [tone, wins[side] ?? 0])} of={fights} />
      <p class="hint">
        From {fights.toLocaleString()} {fights === 1 ? "fight" : "fights"}
        {cut_short && CUT[cut_short]}. The true chance is in the range beside it, 19 times in 20.
        {draws > 0 && ` In ${percent(draws, fights)}, nobody is left standing.`}
        {endless > 0 && <strong> In {percent(endless, fights)}, the fight cannot end.</strong>}
      </p>
    </div>
  );
}

function Casualties({ odds }: Props) {
  const { fights, characters, down, dead } = odds;
  return (
    <table class="odds-casualties">
      {sidesOf(odds).map(({ side, tone }) => (
        <tbody key={side}>
          <tr class="eyebrow">
            <th scope="col" colSpan={2}>
              {side}
            </th>
            <th scope="col">Down</th>
            <th scope="col">Dead</th>
          </tr>
          {Object.entries(characters)
            .filter(([, who]) => who.side === side)
            .map(([id, { name }]) => (
              <tr key={id}>
                <th scope="row">{name}</th>
                <td>
                  <Bar
                    parts={[
                      [tone, dead[id] ?? 0],
                      [`${tone} faint`, (down[id] ?? 0) - (dead[id] ?? 0)],
                    ]}
                    of={fights}
                  />
                </td>
                <td>{percent(down[id] ?? 0, fights)}</td>
                <td>{percent(dead[id] ?? 0, fights)}</td>
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  );
}

function Sample({ odds: { sample } }: Props) {
  if (!sample) return null;
  return (
    <details class="more odds-sample">
      <summary>Read one fight{sample.winner && `, won by ${titled(sample.winner)}`}</summary>
      {sample.rounds.map(({ round, lines }) => (
        <section key={round}>
          <h3>Round {round}</h3>
          {lines.map((line, place) => (
            <p key={place}>{line}</p>
          ))}
        </section>
      ))}
    </details>
  );
}

export function Results({ odds }: Props) {
  if (odds.fights === 0) return <p class="muted">It was stopped before any fight was over.</p>;
  const fired = sidesOf(odds).filter(({ side }) => odds.ammunition[side]?.some(({ value }) => value > 0));
  return (
    <>
      <Winners odds={odds} />
      <Notice icon="alert">
        <p>{odds.caution}</p>
      </Notice>
      <Casualties odds={odds} />
      <div class="odds-plots">
        {odds.rounds.length > 0 && <Histogram title="Rounds" frequencies={odds.rounds} />}
        {fired.map(({ side }) => (
          <Histogram key={side} title={`Shots by ${side}`} frequencies={odds.ammunition[side] ?? []} />
        ))}
      </div>
      <Sample odds={odds} />
    </>
  );
}
