import { render } from "preact";

render(<h1>Rollbook</h1>, document.body);
