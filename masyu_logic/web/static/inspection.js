// Asking the engine about a draft that keeps changing. The quick answer comes first, and the slow ones once the setter pauses.

import { Offline, Refusal, call } from "./api.js";

const QUICK_SECONDS = 2;
const PAUSE_MS = 120;

/**
 * One request at a time. Of those that wait, only the latest is sent. One that is out of date is left to end by itself,
 * since stopping it costs a worker, and the static site takes seconds to start another.
 */
class Lane {
  #last = Promise.resolve();

  /** Null if `outdated` is aborted first. */
  ask(body, outdated) {
    const send = async () => {
      if (outdated.aborted) return null;
      const answer = await call("inspect_draft", body).catch((error) => outdated.aborted || Promise.reject(error));
      return outdated.aborted ? null : answer;
    };
    return (this.#last = this.#last.then(send, send));
  }
}

/** `report` and `error` are always about the latest question. `onChange` is called as they fill in. */
export class Inspection {
  report = null;
  error = null;
  isBusy = false;
  #onChange;
  #asked = null;
  #current = new AbortController();
  #quick = new Lane();
  #slow = new Lane();

  constructor(onChange) {
    this.#onChange = onChange;
  }

  stop() {
    this.#current.abort();
    [this.#asked, this.report, this.error, this.isBusy] = [null, null, null, false];
  }

  /** The question has the route's `grid`, `symmetry`, `language` and `options`. */
  async ask(question) {
    if (JSON.stringify(question) === this.#asked && !this.error) return;
    this.stop();
    [this.#asked, this.isBusy] = [JSON.stringify(question), true];
    const { signal } = (this.#current = new AbortController());
    try {
      await this.#inStages(question, signal);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Offline)) throw error;
      if (!signal.aborted) this.error = error;
    }
    if (signal.aborted) return;
    this.isBusy = false;
    this.#onChange();
  }

  async #inStages(question, signal) {
    const stage = async (lane, wishes, merge) => {
      const answer = await lane.ask({ ...question, what_ifs: false, options: false, ...wishes }, signal);
      if (signal.aborted) return;
      this.report = merge(answer, this.report);
      this.#onChange();
    };
    const optionsIn = ({ white_fits, black_fits, needless }) => ({ white_fits, black_fits, needless });
    await stage(this.#quick, { time_limit: QUICK_SECONDS }, (answer) => answer);
    if (signal.aborted || (this.report.status === "unsolvable" && !this.report.out_of_budget)) return;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    await stage(this.#slow, { what_ifs: true }, (answer) => answer);
    if (signal.aborted || !question.options || !["unique", "ambiguous"].includes(this.report.status)) return;
    await stage(this.#slow, { options: true }, (answer, old) => ({ ...old, ...optionsIn(answer), out_of_budget: old.out_of_budget || answer.out_of_budget }));
  }
}
