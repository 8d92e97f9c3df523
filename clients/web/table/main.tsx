import "./style/index.css";
import { render } from "preact";
import { OpenDialogs, seated, takeSeat } from "./kit/index.ts";
import { Shell } from "./shell/shell.tsx";
import { applyTheme } from "./shell/theme.ts";

function Page() {
  return (
    <>
      {seated.value && <Shell />}
      <OpenDialogs />
    </>
  );
}

applyTheme();
takeSeat(new URLSearchParams(location.hash.slice(1)).get("token") ?? "");
render(<Page />, document.body);
