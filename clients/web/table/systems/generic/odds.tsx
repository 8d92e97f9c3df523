import { Breakdown, Notice, type Odds, type Offer, usePreview, useQuery } from "../../kit/index.ts";
import { percent, successChance } from "../../play/checks/odds.ts";
import { facts, sending, type Terms } from "./offers.ts";

const sum = (parts: Odds["parts"]) => parts.reduce((total, { value }) => total + value, 0);

function Chances({ odds, cost }: { odds: Odds; cost?: string }) {
  const { roll, parts, against, outcomes, opposed, exact } = odds;
  const chance = successChance(odds);
  const versus = opposed ? " against another roll" : against.length > 0 ? ` against ${sum(against)}` : "";
  return (
    <>
      <details>
        <summary>
          <strong class="chance">{chance ?? (roll || "?")}</strong>
          <span class="grow">
            {chance ? `to succeed${exact ? "" : ", roughly"}` : "before their defenses"}
            <span class="hint">{facts(chance && roll + versus, cost)}</span>
          </span>
          <span class="why">Why?</span>
        </summary>
        {Object.entries({ "In the roll": parts, Against: against }).map(
          ([title, working]) =>
            working.length > 0 && (
              <div key={title} class="working">
                <p class="eyebrow">{title}</p>
                <Breakdown parts={working} total={sum(working)} />
              </div>
            ),
        )}
        {parts.length + against.length === 0 && <p class="hint">Only the dice count.</p>}
      </details>
      {outcomes.length > 0 && (
        <ul class="outcomes">
          {outcomes.map(({ name, success, per_mille }) => (
            <li key={name} class={`badge tone-${success ? "good" : "bad"}`}>
              {name} {percent(per_mille)}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** An offer's odds and cost, or why it would be refused. */
export function Outlook({ offer, args }: { offer: Offer; args: Terms }) {
  const { command, args: sent } = sending(offer.command, args);
  const preview = usePreview(command, sent);
  // Whatever its name, it takes the command's arguments and answers with `Odds`.
  const odds = useQuery((offer.odds ?? "") as "check.odds", offer.odds ? args : undefined);
  return (
    <div class="forecast stack tight" role="status" aria-label="Odds" aria-busy={odds.loading}>
      {preview.error && (
        <Notice icon="alert">
          <p>{preview.error.message}</p>
        </Notice>
      )}
      {odds.result ? (
        <Chances odds={odds.result} cost={offer.cost} />
      ) : (
        offer.cost && <p class="cost">Cost: {offer.cost}.</p>
      )}
    </div>
  );
}
