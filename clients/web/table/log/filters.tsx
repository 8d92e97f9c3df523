import { useEffect, useState } from "preact/hooks";
import { Button, type GameEvent, Icon, liveView, Select, view } from "../kit/index.ts";
import type { LogFilter } from "./log-filter.ts";

const TYPING_PAUSE_MS = 250;
const KINDS: Record<string, GameEvent["type"][]> = {
  Talk: ["Said"],
  Rolls: ["RollMade", "RolledBlind"],
  "Wounds and healing": ["DamageTaken", "WoundSeen", "Healed", "Rested", "ConditionGained", "ConditionEnded"],
  Items: ["ItemGained", "ItemLost", "ItemHanded", "ItemEquipped"],
  Experience: ["XPAwarded", "XPSpent"],
  "Encounters and turns": ["EncounterStarted", "EncounterEnded", "RoundStarted", "TurnStarted"],
  "Undos and corrections": ["HistoryChanged", "ValueCorrected", "RuleOverridden", "TextWithdrawn"],
};

const named = (things: Record<string, { name: string }>) =>
  Object.entries(things).map(([id, { name }]) => [id, name] as const);

export function Filters({
  value,
  onChange,
}: {
  value: LogFilter;
  onChange(change: (was: LogFilter) => LogFilter): void;
}) {
  const [search, setSearch] = useState("");
  const [open, setOpen] = useState(false);
  const set = (changes: LogFilter) => onChange((was) => ({ ...was, ...changes }));
  useEffect(() => {
    const timer = setTimeout(() => set({ search: search.trim() || undefined }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);
  const chosen = [value.session, value.character, value.seat, value.kinds].filter(Boolean).length;
  const clear = () => {
    setSearch("");
    setOpen(false);
    onChange(() => ({}));
  };
  return (
    <div class="filters">
      <div class="filter-bar">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search the log"
          placeholder="Search the log"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        {(chosen > 0 || search) && (
          <Button kind="quiet" small onClick={clear}>
            Show all
          </Button>
        )}
        <Button kind="quiet" small icon="filter" pressed={open} onClick={() => setOpen(!open)}>
          {chosen ? `Filter (${chosen})` : "Filter"}
        </Button>
      </div>
      {open && (
        <div class="columns">
          <Select
            label="Character"
            options={[["", "Any"], ...named(view.value.characters)]}
            value={value.character ?? ""}
            onChange={(id) => set({ character: id || undefined })}
          />
          <Select
            label="Kind"
            options={[["", "Any"], ...Object.keys(KINDS)]}
            value={Object.keys(KINDS).find((kind) => KINDS[kind] === value.kinds) ?? ""}
            onChange={(kind) => set({ kinds: KINDS[kind] })}
          />
          <Select
            label="Sent by"
            options={[["", "Anyone"], ...named(liveView.value.seats)]}
            value={value.seat ?? ""}
            onChange={(id) => set({ seat: id || undefined })}
          />
          <Select
            label="Game session"
            options={[
              ["", "Any"],
              ...liveView.value.sessions.map(
                ({ number, title }) => [`${number}`, `${number}. ${title}`] as const,
              ),
            ]}
            value={`${value.session ?? ""}`}
            onChange={(number) => set({ session: Number(number) || undefined })}
          />
        </div>
      )}
    </div>
  );
}
