// Markdown as elements, never as HTML. Links go only to web addresses, and pictures come only from the table.
import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { Icon, OutsideLink } from "../kit/index.ts";
import { pictureUrl } from "../pictures/index.ts";

const parser = new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: 20 });
const DEEPEST = 60;

function Picture({ source, words }: { source: string; words: string }) {
  const picture = /^picture:([0-9a-f]{64})$/.exec(source)?.[1];
  if (!picture) return <OutsideLink href={source}>{words || source}</OutsideLink>;
  const url = pictureUrl(picture);
  if (url) return <img src={url} alt={words} />;
  return (
    <span class="page-no-picture">
      <Icon name="picture" /> {words}
    </span>
  );
}

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return elements(token.children ?? []);
    case "image":
      return <Picture source={String(token.attrGet("src"))} words={token.content} />;
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "code_block":
    case "fence":
      return <pre>{token.content}</pre>;
    default:
      return token.content;
  }
}

function branch(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === "a") return <OutsideLink href={String(token.attrGet("href"))}>{children}</OutsideLink>;
  if (token.tag === "table") {
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard
      <div class="page-table" tabIndex={0}>
        <table>{children}</table>
      </div>
    );
  }
  // The page's title is the second level of heading.
  const tag = token.tag.replace(/^h(\d)$/, (_, level) => `h${Math.min(6, Number(level) + 2)}`);
  return h(tag, { start: token.attrGet("start") }, children);
}

/** The parser gives a flat list, in which tokens open and close. */
function elements(tokens: readonly Token[]): ComponentChild[] {
  const outer: { token: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  let tooDeep = 0;
  for (const token of tokens) {
    if (token.nesting === 0) children.push(leaf(token));
    else if (tooDeep || (token.nesting > 0 && outer.length >= DEEPEST)) tooDeep += token.nesting;
    else if (token.nesting > 0) {
      outer.push({ token, siblings: children });
      children = [];
    } else {
      const opened = outer.pop();
      opened?.siblings.push(branch(opened.token, children));
      children = opened?.siblings ?? children;
    }
  }
  return children;
}

export function Markdown({ text }: { text: string }) {
  return <div class="page-text">{useMemo(() => elements(parser.parse(text, {})), [text])}</div>;
}
