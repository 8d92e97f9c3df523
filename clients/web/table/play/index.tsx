import "./play.css";
import "./characters/characters.css";
import "./characters/selection.css";
import "./encounter/encounter.css";
import { canAct, type PlaySlots } from "../kit/index.ts";
import { AftermathPrompt } from "./aftermath/index.tsx";
import { ConditionFields } from "./characters/conditions.tsx";
import { AwardFields, HealthFields } from "./characters/damage-heal-xp.tsx";
import { EquipFields, ItemChoice, ItemFields } from "./characters/gear.tsx";
import { NpcFields } from "./characters/npcs.tsx";
import { Characters } from "./characters/roster.tsx";
import { GroupDamageFields } from "./characters/selection.tsx";
import { CorrectionFields } from "./characters/sheet-values.tsx";
import { CallFields, CallPrompts } from "./checks/calls.tsx";
import { CheckFields } from "./checks/roll.tsx";
import { RestFields, SpanFields, TimeFields } from "./encounter/clock.tsx";
import { Encounter } from "./encounter/panel.tsx";
import { PlayedTurnFields } from "./encounter/tactics.tsx";
import { TurnPrompt } from "./encounter/turn.tsx";
import { insertForms } from "./insert-forms.ts";
import { screens } from "./screens.ts";

const AMEND_FORMS: PlaySlots["amendForms"] = {
  check: CheckFields,
  "check.call": CallFields,
  "clock.advance": SpanFields,
  "clock.set": TimeFields,
  "condition.add": ConditionFields,
  correct: CorrectionFields,
  damage: HealthFields,
  "group.damage": GroupDamageFields,
  heal: HealthFields,
  "item.add": ItemFields,
  "item.equip": EquipFields,
  "loot.add": ItemChoice,
  "npc.add": NpcFields,
  rest: RestFields,
  "turn.play": PlayedTurnFields,
  "xp.award": AwardFields,
};

function Prompts() {
  const system = screens();
  if (!canAct.value) return null;
  return (
    <>
      <TurnPrompt />
      <CallPrompts />
      <AftermathPrompt />
      {system.Prompts && <system.Prompts />}
    </>
  );
}

export const play: PlaySlots = {
  Characters,
  Encounter,
  Prompts,
  get EntryActions() {
    return screens().EntryActions;
  },
  get amendForms() {
    return { ...AMEND_FORMS, ...screens().amendForms };
  },
  get insertForms() {
    return insertForms();
  },
};
