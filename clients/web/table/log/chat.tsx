import { createRef } from "preact";
import { useRef, useState } from "preact/hooks";
import { whisperIn } from "../../client/src/chat.ts";
import { type ArgsOf, CHAT_HELP, parseChat, type RollbookError } from "../../client/src/index.ts";
import { openUndo } from "../history/undo-redo-rewind.tsx";
import {
  Button,
  canAct,
  client,
  connection,
  Dialog,
  liveView,
  openDialog,
  Refusal,
  type Refused,
  role,
  seat,
  send,
  showPanel,
  useDraft,
} from "../kit/index.ts";
import { readDraft } from "../session/drafts.ts";
import { warn } from "../session/outbox.ts";
import { Recipients } from "./recipients.tsx";
import { RollDialog } from "./roll-dialog.tsx";

const DRAFT = "chat";
const HISTORY_LINES = 50;
const box = createRef<HTMLTextAreaElement>();

export function focusChat(): void {
  showPanel("Log");
  box.current?.focus();
  requestAnimationFrame(() => box.current?.focus()); // On a phone, the panel shows only now.
}

/** The up and down arrows go through what was typed before. */
function useInputHistory(setText: (text: string) => void) {
  const past = useRef({ lines: [] as string[], back: 0 }).current;
  return {
    add(line: string) {
      past.lines = [line, ...past.lines.filter((each) => each !== line)].slice(0, HISTORY_LINES);
      past.back = 0;
    },
    /** A line that is being written is never replaced. */
    step(by: number, text: string): boolean {
      if (!text) past.back = 0;
      const to = past.back + by;
      if (text !== (past.lines[past.back - 1] ?? "") || to < 0 || to > past.lines.length) return false;
      past.back = to;
      setText(past.lines[to - 1] ?? "");
      return true;
    },
  };
}

/**
 * A name that is not a skill on the sheet is sent as an attribute. If no attribute is close to it, it is
 * sent again as a skill, for that refusal's suggestions.
 */
function sendCheck({ attribute, ...terms }: ArgsOf<"check">, anyway: boolean) {
  return send("check", { ...terms, attribute }, { anyway }).catch((error: RollbookError) => {
    if (!attribute || error.code !== "not_found" || error.message.includes("Did you mean")) throw error;
    return send("check", { ...terms, skill: attribute }, { anyway });
  });
}

export function Chat({ onSent }: { onSent(): void }) {
  const [text, setText] = useDraft(DRAFT, "");
  const [refused, setRefused] = useState<Refused>({});
  const [unsent, setUnsent] = useState(0);
  const inputHistory = useInputHistory(setText);
  const whispered = whisperIn(text);
  const rewrite = (line: string) => {
    setText(line);
    setRefused({});
    box.current?.focus();
  };

  const submit = (typed: string, anyway = false) => {
    if (!typed.trim()) return;
    const line = parseChat(typed, liveView.value, seat.value);
    setRefused(line.kind === "mistake" ? { error: line } : {});
    if (line.kind === "mistake") return;
    inputHistory.add(typed);
    setText((now) => (now === typed ? "" : now));
    if (line.kind === "help") return openDialog((close) => <ChatHelp onClose={close} />);
    if (line.name === "undo") return openUndo(line.args.seq ?? undefined);
    setUnsent((count) => count + 1);
    (line.name === "check" ? sendCheck(line.args, anyway) : send(line.name, line.args, { anyway }))
      .then(onSent, (error) => {
        // The next line has been begun, so this one cannot go back into the box.
        if (readDraft(DRAFT)) return warn({ title: "That was not sent", message: error.message, typed });
        setRefused({ error, sendAnyway: () => submit(typed, true) });
        setText(typed);
      })
      .finally(() => setUnsent((count) => count - 1));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const typed = box.current?.value ?? "";
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Enter") submit(typed);
    if (event.key === "Enter" || (by && inputHistory.step(by, typed))) event.preventDefault();
  };

  return (
    <div class={`chat stack tight${whispered === undefined ? "" : " whispering"}`}>
      <Refusal of={refused} />
      {whispered !== undefined && <Recipients typed={whispered} onChange={rewrite} />}
      {unsent > 0 && connection.value !== "connected" && <p class="hint">{unsent} waiting to be sent</p>}
      <div class="chat-bar">
        {role.value !== "spectator" && (
          <Button
            icon="dice"
            label="Roll dice"
            disabled={!canAct.value}
            onClick={() => openDialog((close) => <RollDialog onClose={close} />)}
          />
        )}
        <textarea
          ref={box}
          rows={Math.min(5, text.split("\n").length)}
          aria-label="Chat"
          placeholder={canAct.value ? "Say something, or /help" : "You are only looking"}
          enterkeyhint="send"
          disabled={!canAct.value}
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setRefused({});
          }}
          onKeyDown={onKeyDown}
        />
        <Button
          kind="primary"
          icon="send"
          label="Send"
          disabled={!canAct.value}
          onClick={() => submit(text)}
        />
      </div>
    </div>
  );
}

export function ChatHelp({ onClose }: { onClose(): void }) {
  const keys = [
    ["/", "Go to the chat box"],
    ["↑", "Recall the last line"],
    ...(client().role === "gm" ? [["Ctrl+Z", "Undo; with Shift, redo"]] : []),
  ];
  return (
    <Dialog title="Chat commands and keys" onClose={onClose}>
      <dl class="chat-help">
        {[...CHAT_HELP, ...keys].map(([example, meaning]) => (
          <div key={example}>
            <dt>
              <kbd>{example}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        Dice: <code>4d6kh3</code> keeps the highest three, <code>1d6!</code> explodes, <code>2d6ro1</code>{" "}
        rerolls ones once, <code>6d10cs&gt;=7</code> counts successes, <code>d%</code> is 1 to 100,{" "}
        <code>4dF</code> is Fudge dice.
      </p>
    </Dialog>
  );
}
