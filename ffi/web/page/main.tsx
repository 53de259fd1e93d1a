// The page's entry. docs/page.md has a map of its parts.

import { render } from "preact";
import { KEYS } from "./actions.ts";
import { Store } from "./store.ts";
import { App } from "./views/app.tsx";

/** Whether there is room for an editor and the game side by side. */
const wide = matchMedia("(min-width: 52rem)");

const store: Store = new Store((scene) => {
  render(<App scene={scene} store={store} isWide={wide.matches} />, document.body);
});

wide.addEventListener("change", () => store.refresh());

addEventListener("keydown", (event) => {
  const isElsewhere = event.target instanceof Element && event.target.closest("select, textarea, #help");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key.toLowerCase()];
  if (action) store.act(action);
});

store.refresh();
