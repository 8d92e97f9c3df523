import { useState } from "preact/hooks";
import {
  Button,
  CommandButton,
  Dialog,
  isGm,
  Notice,
  openDialog,
  pluralize,
  usePreview,
} from "../../kit/index.ts";
import {
  type Character,
  type CharacterProps,
  characterById,
  inPlay,
  isHelpless,
  isMine,
  others,
} from "../../play/characters/lookup.ts";
import { waitingCalls } from "../../play/checks/calls.tsx";
import { ableToAct, PickCharacter } from "../../play/pickers.tsx";

interface OfferProps {
  to: Character;
  named?: boolean;
  onClose?(): void;
}

/**
 * A helper may not see the sheet that holds their offer, so a preview of `aid.withdraw` finds whether one
 * exists.
 */
function Offer({ who, to, named, onClose }: CharacterProps & OfferProps) {
  const args = { character: who.id, to: to.id };
  const { result, loading } = usePreview("aid.withdraw", args);
  const by = named ? ` as ${who.name}` : "";
  return (
    <>
      {/* Choosing someone offers nothing yet, so leaving then must not read as finishing. */}
      {onClose && <Button onClick={onClose}>{result && !loading ? "Done" : "Cancel"}</Button>}
      <CommandButton
        small
        kind={result ? "plain" : "primary"}
        disabled={loading}
        command={result ? "aid.withdraw" : "aid.offer"}
        args={args}
      >
        {result ? `Stop helping${by}` : `Help${by}`}
      </CommandButton>
    </>
  );
}

function Aid({ who, onClose }: CharacterProps & { onClose(): void }) {
  const [id, choose] = useState("");
  const to = characterById(id);
  const footer = to ? (
    <Offer who={who} to={to} onClose={onClose} />
  ) : (
    <Button onClick={onClose}>Cancel</Button>
  );
  return (
    <Dialog title={`${who.name} helps`} onClose={onClose} footer={footer}>
      <PickCharacter
        label="Whom"
        hint="It counts in their next check, unless time passes first. It does not help an attack, or an opposed check that has begun."
        among={ableToAct(others(who.id))}
        value={id}
        onChange={choose}
      />
    </Dialog>
  );
}

export const offerAid = (who: Character): void => openDialog((close) => <Aid who={who} onClose={close} />);

export function AidPrompts() {
  const able = isGm.value ? [] : inPlay().filter((who) => isMine(who) && !isHelpless(who));
  return (
    <>
      {waitingCalls().map(({ who: to, call }) => {
        const helpers = able.filter(({ id }) => id !== to.id);
        if (!call.aid_limit || isHelpless(to) || helpers.length === 0) return null;
        return (
          <Notice key={call.id} tone="plain" icon="people">
            <p>
              {to.name} may have {pluralize(call.aid_limit, "helper")} for <strong>{call.about}</strong>
            </p>
            {helpers.map((who) => (
              <Offer key={who.id} who={who} to={to} named={able.length > 1} />
            ))}
          </Notice>
        );
      })}
    </>
  );
}
