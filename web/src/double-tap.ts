// Solve changes the layout, so the second tap of a double tap would land on some other button.

const DOUBLE_TAP_MS = 500;

/** Drops a click that follows one on Solve, in the place where that button was. */
export function ignoreDoubleTapOnSolve() {
  let solve: { box: DOMRect; time: number } | undefined;
  const onClick = (event: MouseEvent) => {
    if (solve && event.timeStamp - solve.time < DOUBLE_TAP_MS && isIn(solve.box, event)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const button = (event.target as Element).closest("#solve");
    solve = button ? { box: button.getBoundingClientRect(), time: event.timeStamp } : undefined;
  };
  addEventListener("click", onClick, { capture: true });
}

function isIn({ left, right, top, bottom }: DOMRect, { clientX, clientY }: MouseEvent): boolean {
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}
