// How a puzzle is written.

export function Help() {
  return (
    <details id="help">
      <summary>Help</summary>
      <p>
        A turn moves one wheel one step. The lock may never show a dead end, not even at the start. Paste a
        list of dead ends, a problem with its target, or these keys, one a line:
      </p>
      <dl>
        <dt>deadends, start, goal</dt>
        <dd>Codes in quotes, with a label for each wheel. In a dead end, * is any label.</dd>
        <dt>wheels, positions, labels</dt>
        <dd>The lock's size, or each wheel's labels, as in labels = "NESW".</dd>
        <dt>wrap</dt>
        <dd>With false, a wheel stops at its ends.</dd>
        <dt>moves</dt>
        <dd>How far each move turns each wheel, as in moves = [[1, -1], [0, 1]].</dd>
        <dt>grid, press, torus</dt>
        <dd>A board of lights, as in grid = "3x3" with start = "110/100/000". Its bare rows will do too.</dd>
      </dl>
      <p>Par is the fewest turns that open the lock from its start.</p>
      <p>
        The address holds the puzzle and your moves, so it can be shared. A pasted problem replaces the text.
        The browser's Back undoes that, Clear and the choice of an example.
      </p>
    </details>
  );
}
