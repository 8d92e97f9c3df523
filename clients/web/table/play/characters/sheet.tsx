import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { genericSheet } from "../../../client/src/index.ts";
import { openHowMade } from "../../history/how-made.tsx";
import { Button, canAct, isGm, Menu, Meter, Tabs } from "../../kit/index.ts";
import { PortraitButton } from "../../pictures/portrait-dialog.tsx";
import { screens } from "../screens.ts";
import { addCondition } from "./conditions.tsx";
import { damage, heal } from "./damage-heal-xp.tsx";
import { Gear } from "./gear.tsx";
import type { CharacterProps } from "./lookup.ts";
import { characterMenu } from "./menu.tsx";
import { Notes } from "./notes.tsx";
import { openSheet } from "./open-sheet.ts";
import { SheetValue } from "./sheet-values.tsx";
import { Conditions, playedBy } from "./status.tsx";

export function Wounds({ who }: CharacterProps) {
  const name = genericSheet(who)?.health_name ?? "Health";
  const { health = 0, max_health = 0 } = who.sheet ?? {};
  return (
    <div class="wounds">
      <span class="eyebrow">{name}</span>
      <span class="wounds-values">
        <SheetValue who={who} of="health" name={name} value={health} /> /{" "}
        <SheetValue
          who={who}
          of="max_health"
          name={name === "Health" ? "Maximum health" : `Maximum ${name}`}
          value={max_health}
        />
      </span>
      <Meter label={name} value={health} max={max_health} />
    </div>
  );
}

export function Sheet({ who }: CharacterProps) {
  const { Vitals, Skills, Advancement, Actions, canAdvance, caption, skillsTab = "Skills" } = screens();
  const pages = { Skills, Gear, Advance: Advancement, Notes };
  const [shown, show] = useState("Skills");
  const top = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    top.current?.closest(".panel")?.scrollTo(0, 0);
    // The button that opened the sheet is gone, so the keyboard would start again from the page's top.
    if (document.activeElement === document.body) top.current?.querySelector("h2")?.focus();
  }, []);
  const turnTo = (page: string) => {
    show(page);
    // On a phone the tab's content may start below the screen, and the tap would seem to do nothing.
    requestAnimationFrame(() => {
      const tabs = top.current?.querySelector(".tabs");
      if (tabs && tabs.getBoundingClientRect().top > innerHeight * 0.6) tabs.scrollIntoView();
    });
  };
  return (
    <article class="sheet stack" ref={top}>
      <header class="sheet-head">
        <Button kind="quiet" icon="back" label="All characters" onClick={() => openSheet(null)} />
        <PortraitButton who={who} inviting />
        <div class="grow">
          <h2 tabIndex={-1}>{who.name}</h2>
          <span class="hint">
            {[who.retired && "Retired", caption?.(who) ?? who.sheet?.race, playedBy(who)]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </div>
        <Button kind="quiet" icon="print" label="Print" onClick={() => print()} />
        <Menu label={`Options for ${who.name}`} disabled={!canAct.value} items={() => characterMenu(who)} />
      </header>
      <div class="card stack vitals">
        <Wounds who={who} />
        <Vitals who={who} />
        <Conditions who={who} removable />
        {isGm.value && (
          <fieldset class="row no-print" disabled={!canAct.value}>
            <Button small icon="minus" onClick={() => damage(who)}>
              Damage
            </Button>
            <Button small icon="heart" onClick={() => heal(who)}>
              Heal
            </Button>
            <Button small icon="plus" onClick={() => addCondition(who)}>
              Condition
            </Button>
          </fieldset>
        )}
      </div>
      <fieldset class="row action-buttons no-print" disabled={!canAct.value}>
        <Actions who={who} />
      </fieldset>
      <Tabs
        label="Sheet"
        tabs={Object.keys(pages).map((id) => ({
          id,
          label: id === "Skills" ? skillsTab : id,
          icon: id === "Advance" && canAdvance(who) ? "star" : undefined,
        }))}
        value={shown}
        onChange={turnTo}
      />
      {/* Every tab but Advance is rendered, so that printing includes them all. */}
      {Object.entries(pages).map(
        ([name, Page]) =>
          (name === shown || name !== "Advance") && (
            <fieldset
              key={name}
              class={`stack sheet-page${name === shown ? "" : " print-only"}${name === "Advance" ? " no-print" : ""}`}
              aria-label={name === "Skills" ? skillsTab : name}
              disabled={!canAct.value}
            >
              <Page who={who} />
            </fieldset>
          ),
      )}
      {isGm.value && screens().builderSteps && (
        <fieldset class="row no-print" disabled={!canAct.value}>
          <Button small icon="history" onClick={() => openHowMade(who.id, who.name)}>
            Edit how they were made
          </Button>
        </fieldset>
      )}
    </article>
  );
}
