import type { RefObject } from "preact";

interface Props {
  text: string;
  /** The line to mark, counted from 1. */
  faulty?: number;
  box?: RefObject<HTMLTextAreaElement | null>;
  onChange(text: string): void;
}

/** A text area with line numbers. It is as large as its text, and scrolls together with them. */
export function SourceBox({ text, faulty, box, onChange }: Props) {
  const lines = text.split("\n");
  const widest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  return (
    <div class="source">
      <div class="source-lines">
        <pre aria-hidden="true">{lines.map((_, at) => at + 1).join("\n")}</pre>
        <textarea
          ref={box}
          aria-label="Game file"
          aria-invalid={faulty !== undefined}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocorrect="off"
          style={{ minWidth: `${widest + 4}ch` }}
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        {faulty !== undefined && <div class="source-fault" style={{ "--lines-above": faulty - 1 }} />}
      </div>
    </div>
  );
}

/** Puts the caret at the end of a line, and brings the marked line into sight. */
export function goToLine(box: HTMLTextAreaElement | null, line: number): void {
  if (!box) return;
  const end = box.value.split("\n").slice(0, line).join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end, end);
  box.parentElement?.querySelector(".source-fault")?.scrollIntoView({ block: "center", inline: "start" });
}
