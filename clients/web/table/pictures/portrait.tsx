import "./pictures.css";
import { pictureUrl } from "./urls.ts";

/** A round picture to go beside a name. There is nothing if they have none. */
export function Portrait({ who }: { who: { portrait?: string } }) {
  const url = pictureUrl(who.portrait);
  return url ? <img class="portrait" src={url} alt="" /> : null;
}
