// The worker. It holds the puzzle's table or search handle, so that no work can block the page.

import { Lockbase, LockbaseError } from "../../../ffi/web/lockbase.js";
import { type AnyQuestion, type Puzzle, Solver } from "./solver.ts";

export interface Request {
  question: AnyQuestion;
  /** Left out if it is the puzzle of the request before. */
  puzzle?: Puzzle;
}

export type Reply =
  | { kind: "ready" }
  | { kind: "value"; value: unknown }
  /** The library has refused the puzzle or the question. */
  | { kind: "refusal"; message: string }
  /** Anything else has gone wrong, and this worker is of no more use. */
  | { kind: "broken"; message: string };

let puzzle: Puzzle = "";
let solver: Solver | undefined;

async function answer(lockbase: Lockbase, request: Request): Promise<Reply> {
  if (request.puzzle !== undefined) {
    puzzle = request.puzzle;
    solver?.close();
    solver = undefined;
  }
  solver ??= new Solver(lockbase, typeof puzzle === "string" ? puzzle : await puzzle.arrayBuffer());
  const [name, ...values] = request.question;
  return { kind: "value", value: Reflect.apply(solver[name], solver, values) };
}

function failure(error: Error): Reply {
  return { kind: error instanceof LockbaseError ? "refusal" : "broken", message: error.message };
}

async function start(): Promise<Reply> {
  const lockbase = await Lockbase.load();
  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    postMessage(await answer(lockbase, data).catch(failure));
  };
  return { kind: "ready" };
}

/** The wrapper's own words are advice for a programmer. */
function notStarted({ cause }: Error): Reply {
  return { kind: "broken", message: `The solver could not be loaded: ${(cause as Error).message}` };
}

postMessage(await start().catch(notStarted));
