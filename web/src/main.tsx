// The page's entry. docs/page.md has a map of its parts.

import { render } from "preact";
import { KEYS } from "./actions.ts";
import { ignoreDoubleTapOnSolve } from "./double-tap.ts";
import { Store } from "./store.ts";
import { App } from "./views/app.tsx";

/** Whether there is room for an editor and the game side by side. A phone on its side is too low. */
const wide = matchMedia("(min-width: 52rem)");
const isPhone = Math.min(screen.width, screen.height) < 480;

const store: Store = new Store(
  (scene) => render(<App scene={scene} store={store} />, document.body),
  () => wide.matches && !isPhone,
);

ignoreDoubleTapOnSolve();
wide.addEventListener("change", () => store.refresh());

// A click anywhere in the editor gives it the focus, so no letter plays while it is being read.
addEventListener("keydown", (event) => {
  const isElsewhere = event.target instanceof Element && event.target.closest("#editor, select, textarea");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key.toLowerCase()];
  if (action && document.getElementById("lock")) store.act(action);
});

store.refresh();
