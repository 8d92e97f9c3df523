import { useEffect, useRef } from "preact/hooks";

const TEXT_FIELDS = "textarea, input:not([type]), input[type=text]";

/**
 * Give `onInput` to a form, and `atRisk` tells whether closing it would lose typed text. The browser asks
 * before a reload that would. Nothing is at risk in a form that is `kept` as a draft.
 */
export function useTypedWork(kept: boolean) {
  const fields = useRef(new Set<HTMLInputElement>()).current;
  const unsent = (field: HTMLInputElement) => field.value.trim() && !field.form?.querySelector("[aria-busy]");
  const atRisk = () => !kept && [...fields].some(unsent);
  useEffect(() => {
    const ask = (event: Event) => atRisk() && event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [kept]);
  const onInput = ({ target }: Event) => {
    if ((target as Element).matches(TEXT_FIELDS)) fields.add(target as HTMLInputElement);
  };
  return { atRisk, onInput };
}
