// The worker's answers about one puzzle. To ask is never to wait: a question that has no answer yet
// is noted, the worker takes such questions one at a time, and the page is drawn again after each.

import { Delay } from "./delay.ts";
import type { AnyQuestion, Puzzle, Question, QuestionName, Value } from "./worker/solver.ts";
import type { Reply, Request } from "./worker/worker.ts";

export interface Failure {
  message: string;
  /** Whether asking again may succeed. */
  mayPass: boolean;
}

export interface Answer<T> {
  value?: T;
  failure?: Failure;
}

export type Ask = <Name extends QuestionName>(...question: Question<Name>) => Answer<Value<Name>> | undefined;

/** Work that is no longer wanted gets this long to end, as a new worker must read the puzzle again. */
const GRACE_MS = 300;

interface Job {
  puzzle: Puzzle;
  key: string;
}

export class Answers {
  #onAnswer: () => void;
  #puzzle: Puzzle = "";
  #known = new Map<string, Answer<unknown>>();
  /** The questions with no answer, in the order of their asking. */
  #wanted = new Map<string, AnyQuestion>();

  #worker: Worker | undefined;
  #isReady = false;
  /** The puzzle that the worker has been sent. */
  #sent: Puzzle | undefined;
  #job: Job | undefined;
  #grace = new Delay(GRACE_MS, () => this.#abandon());

  constructor(onAnswer: () => void) {
    this.#onAnswer = onAnswer;
  }

  /** The first question that has no answer. */
  get awaited(): QuestionName | undefined {
    const [question] = this.#wanted.values();
    return question?.[0];
  }

  /** Calls a function that asks about a puzzle. Its questions replace all earlier ones. */
  consult<T>(puzzle: Puzzle, use: (ask: Ask) => T): T {
    if (puzzle !== this.#puzzle) this.#known.clear();
    this.#puzzle = puzzle;
    this.#wanted.clear();
    const used = new Map<string, Answer<unknown>>();
    const result = use(<Name extends QuestionName>(...question: Question<Name>) => {
      const key = JSON.stringify(question);
      const answer = this.#known.get(key);
      if (answer) used.set(key, answer);
      else this.#wanted.set(key, question);
      return answer as Answer<Value<Name>> | undefined;
    });
    if (this.#wanted.size === 0) this.#known = used;
    return result;
  }

  /** Sets the worker to the first question that has no answer. */
  pursue() {
    const [first] = this.#wanted;
    const job = this.#job;
    if (job) {
      this.#grace.runWhile(job.puzzle !== this.#puzzle || job.key !== first?.[0]);
    } else if (first && !this.#worker) {
      this.#startWorker();
    } else if (first && this.#isReady) {
      this.#send(...first);
    }
  }

  /** Gives up every question that has no answer. */
  cancel() {
    this.#failAll("Cancelled.");
  }

  /** Forgets the failures that may pass, so that their questions are asked again. */
  forgetFailures() {
    for (const [key, { failure }] of this.#known) if (failure?.mayPass) this.#known.delete(key);
  }

  /** Ends the worker. A later question would start another. */
  close() {
    this.#endJob();
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isReady = false;
    this.#sent = undefined;
  }

  #startWorker() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#failAll("The solver could not be loaded.");
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "broken") return this.#failAll(data.message);
      if (data.kind === "ready") this.#isReady = true;
      else if (data.kind === "value") this.#finish({ value: data.value });
      else this.#finish({ failure: { message: data.message, mayPass: false } });
      this.#onAnswer();
    };
  }

  #send(key: string, question: AnyQuestion) {
    const puzzle = this.#puzzle;
    const request: Request = { question, puzzle: puzzle === this.#sent ? undefined : puzzle };
    this.#worker?.postMessage(request);
    this.#sent = puzzle;
    this.#job = { puzzle, key };
  }

  /** Keeps the job's answer, unless the puzzle has changed. */
  #finish(answer: Answer<unknown>) {
    if (this.#job?.puzzle === this.#puzzle) this.#known.set(this.#job.key, answer);
    this.#endJob();
  }

  #endJob() {
    this.#job = undefined;
    this.#grace.runWhile(false);
  }

  #failAll(message: string) {
    for (const key of this.#wanted.keys()) this.#known.set(key, { failure: { message, mayPass: true } });
    this.#abandon();
  }

  /** A call into WebAssembly cannot be interrupted, except by ending its worker. */
  #abandon() {
    this.close();
    this.#onAnswer();
  }
}
