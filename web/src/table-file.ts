// Tries a table file in a worker of its own, so that the game on show is not disturbed.

import { Answers, type Ask } from "./answers.ts";
import { reworded } from "./failure.ts";

const NO_LEVELS =
  "it holds answers for many lists of dead ends, but no level to play. Paste the problem itself.";

/** The file's bytes if it can be played, and otherwise why it cannot. */
export async function readTableFile(file: File): Promise<Blob | string> {
  let bytes: Blob;
  try {
    // Each new worker reads the file again, and by then it may have changed on the disk.
    bytes = new Blob([await file.arrayBuffer()]);
  } catch (error) {
    return (error as Error).message;
  }
  return new Promise((resolve) => {
    const step = () => {
      const refusal = answers.consult(bytes, refusalOf);
      if (answers.awaited) return answers.pursue();
      answers.close();
      resolve(refusal ?? bytes);
    };
    const answers = new Answers(step);
    step();
  });
}

function refusalOf(ask: Ask): string | undefined {
  const contents = ask("contents");
  const count = contents?.value?.levels.length;
  if (count === 0) return NO_LEVELS;
  // Of several levels, the others may be played even if the first is refused.
  const failure = (count === 1 ? ask("level", 0) : contents)?.failure;
  return failure && reworded(failure.message);
}
