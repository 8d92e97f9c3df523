import type { ResultOf } from "../kit/index.ts";

type Frequencies = ResultOf<"encounter.simulate">["rounds"];

const MOST_COLUMNS = 24;
const HEIGHT = 40;

/** A rare thing is never shown as impossible, nor a likely one as certain. */
export function percent(count: number, fights: number): string {
  const exact = (100 * count) / fights;
  // A half goes to the even number, so that two sides add up to 100.
  const rounded = exact % 2 === 0.5 ? exact - 0.5 : Math.round(exact);
  if (rounded === 0 && count > 0) return "<1%";
  return rounded === 100 && count < fights ? ">99%" : `${rounded}%`;
}

/** Shares of one whole, side by side. */
export function Bar({
  parts,
  of,
}: {
  parts: readonly (readonly [tone: string, count: number])[];
  of: number;
}) {
  return (
    <div class="odds-bar" aria-hidden="true">
      {parts.map(([tone, count], place) => (
        <span key={place} class={tone} style={{ width: `${(100 * count) / of}%` }} />
      ))}
    </div>
  );
}

export function Histogram({ title, frequencies }: { title: string; frequencies: Frequencies }) {
  const values = frequencies.flatMap(({ value, fights }) => Array<number>(fights).fill(value));
  const [least = 0] = values;
  const most = values.at(-1) ?? 0;
  const median = values[values.length >> 1] ?? 0;
  const width = Math.ceil((most - least + 1) / MOST_COLUMNS);
  const columnOf = (value: number) => Math.floor((value - least) / width);
  const heights = Array<number>(columnOf(most) + 1).fill(0);
  for (const { value, fights } of frequencies)
    heights[columnOf(value)] = (heights[columnOf(value)] ?? 0) + fights;
  const scale = HEIGHT / Math.max(...heights);
  return (
    <figure class="histogram">
      <figcaption>
        <span class="eyebrow">{title}</span>
        <strong>Usually {median}</strong>
      </figcaption>
      <svg
        role="img"
        aria-label={`${title}: from ${least} to ${most}`}
        viewBox={`0 0 ${heights.length} ${HEIGHT}`}
        preserveAspectRatio="none"
      >
        {heights.map((height, column) => (
          <rect
            key={column}
            class={column === columnOf(median) ? "median" : undefined}
            x={column + 0.08}
            y={HEIGHT - height * scale}
            width={0.84}
            height={height * scale}
          />
        ))}
      </svg>
      <div class="ends hint number" aria-hidden="true">
        <span>{least}</span>
        <span>{most}</span>
      </div>
    </figure>
  );
}
