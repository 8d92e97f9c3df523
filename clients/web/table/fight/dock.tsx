import { CommandButton, canAct, Icon, isGm, Menu, view } from "../kit/index.ts";
import { Face } from "../map/tokens.tsx";
import { type Character, isHelpless } from "../play/characters/lookup.ts";
import { Conditions, Health } from "../play/characters/status.tsx";
import { Decided } from "../play/encounter/decided.tsx";
import { ProposedTurn } from "../play/encounter/tactics.tsx";
import { upcoming } from "../play/encounter/upcoming.ts";
import type { AttackOption } from "../play/map-screens.ts";
import { screens } from "../play/screens.ts";

interface Props {
  me: Character | undefined;
  acts: boolean;
  /** Empty for a character who is not on the map. */
  options: readonly AttackOption[];
  option: AttackOption | undefined;
  onOption(option: AttackOption): void;
}

/** How many turns that this seat can see come before theirs. */
function waitText(me: Character): string {
  const ahead = upcoming(view.value).findIndex(({ id }) => id === me.id);
  if (ahead < 0) return isHelpless(me) ? "You cannot act." : "";
  return ahead === 0 ? "You are next." : `${ahead} more before your turn.`;
}

/** The played character's health and effort, and on their turn what they can do besides tapping the map. */
export function Dock({ me, acts, options, option, onOption }: Props) {
  const { Actions, Effort } = screens();
  const endTurn = (
    <CommandButton icon="check" command="turn.end" args={{}} about={view.value.encounter?.acting}>
      End turn
    </CommandButton>
  );
  if (!me)
    return isGm.value && canAct.value ? (
      <>
        <Decided />
        <div class="dock-actions">{endTurn}</div>
      </>
    ) : null;
  return (
    <>
      <Decided />
      {acts && <ProposedTurn who={me} brief />}
      <div class="dock-status">
        <Face who={me} />
        <strong class="name">{me.name}</strong>
        <Conditions who={me} />
        <Health who={me} />
        <Effort who={me} />
      </div>
      {acts ? (
        <div class="dock-actions">
          <div key={me.id} class="row action-buttons">
            {option && (
              <Menu
                kind="plain"
                icon="target"
                label={["Weapon:", option.label, option.state].join(" ").trim()}
                items={options.map((each) => ({
                  label: each.label,
                  icon: each === option ? "check" : undefined,
                  onSelect: () => onOption(each),
                }))}
              >
                <span class="weapon">{option.label}</span>
                {option.state && <span class="weapon-state"> {option.state}</span>}
                <Icon name="down" />
              </Menu>
            )}
            <Actions who={me} onMap={option !== undefined} />
          </div>
          {endTurn}
        </div>
      ) : (
        <p class="dock-actions hint">{canAct.value && waitText(me)}</p>
      )}
    </>
  );
}
