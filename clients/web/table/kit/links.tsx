import type { ComponentChildren } from "preact";

// It ends before closing punctuation, and takes brackets only in pairs. Direction overrides end it too.
const ADDRESS = /(\bhttps?:\/\/(?:[^\s<>"()\p{Cf}]|\([^\s<>"()\p{Cf}]*\))+)/iu;
const CLOSING = ".,;:!?'’”]}*";

/** A link to another site, which learns nothing of this one. Any other kind of address stays text. */
export function OutsideLink({ href, children }: { href: string; children: ComponentChildren }) {
  if (!/^https?:\/\/./i.test(href)) return <>{children}</>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Plain text, in which web addresses can be clicked. */
export function Linked({ text }: { text: string }) {
  return (
    <>
      {text.split(ADDRESS).map((part, place) => {
        if (place % 2 === 0) return part;
        let end = part.length;
        while (CLOSING.includes(part.charAt(end - 1))) end--;
        const href = part.slice(0, end);
        return [
          <OutsideLink key={place} href={href}>
            {href}
          </OutsideLink>,
          part.slice(end),
        ];
      })}
    </>
  );
}
