// Sharing requests among workers, so that a long one delays no other.
//
// One worker is usually enough. A deal always leaves another free, and any other job that turns out to be
// long has a spare started beside it. Python cannot be interrupted in a page that any host can serve, so a
// long job is cancelled by ending its worker.

const MOST_WORKERS = 4;
const LONG_MS = 300;
const SPARE_MS = 60_000;
const START_MS = 180_000;
// The largest time limit, and some grace.
const OVERRUN_MS = 45_000;

export class MasyuError extends Error {
  name = "MasyuError";

  constructor(status, problem) {
    super(problem.text);
    Object.assign(this, { status, problem, code: problem.error });
  }
}

const unavailable = (error, text) => new MasyuError(503, { error, text });

/** A timer that does not keep Node running. */
function later(ms, action) {
  const timer = setTimeout(action, ms);
  timer.unref?.();
  return timer;
}

export class Pool {
  #makeWorker;
  /** Each is `{worker, ready, job, timer}`. The first is preferred, since its caches are warmest. */
  #places = [];
  #queue = [];
  #closed = false;

  constructor(makeWorker) {
    this.#makeWorker = makeWorker;
  }

  /** Resolves once a worker has answered. */
  async start(signal) {
    try {
      await this.run("check", "instant", '{"grid": {"rows": ["."]}}', signal);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  run(route, work, request, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) throw unavailable("stopping", "the engine has been closed");
      const cancel = () => this.#cancel(job, signal.reason);
      const settling = (settle) => (value) => {
        signal?.removeEventListener("abort", cancel);
        settle(value);
      };
      const job = { route, work, request, resolve: settling(resolve), reject: settling(reject) };
      signal?.addEventListener("abort", cancel);
      this.#queue.push(job);
      this.#share();
    });
  }

  close() {
    this.#closed = true;
    const error = unavailable("stopping", "the engine has been closed");
    for (const job of this.#queue.splice(0)) job.reject(error);
    for (const place of [...this.#places]) this.#end(place, error);
  }

  #cancel(job, reason) {
    job.cancelled = true;
    job.reject(reason);
    this.#queue = this.#queue.filter((other) => other !== job);
    const place = this.#places.find((place) => place.job === job);
    // A short job is left to finish, which costs less than starting another worker.
    if (place && job.isLong) this.#end(place);
    else this.#share();
  }

  #share() {
    if (this.#closed) return;
    for (const job of [...this.#queue]) {
      const place = this.#placeFor(job);
      if (place) this.#give(place, job);
    }
    const isStarting = this.#places.some((place) => !place.ready);
    if (!isStarting && this.#places.length < MOST_WORKERS && this.#needsWorker()) this.#add();
    // Node waits for a worker only while somebody waits for it.
    for (const { worker, job } of this.#places) worker[job || this.#queue.length ? "ref" : "unref"]?.();
  }

  #count(isWanted) {
    return this.#places.filter(({ job }) => job && isWanted(job)).length;
  }

  #placeFor({ work }) {
    const ready = this.#places.filter((place) => place.ready);
    const idle = ready.filter((place) => !place.job);
    if (work === "instant") return idle[0];
    // The last worker is kept for moves.
    if (this.#count((job) => job.work !== "instant") >= MOST_WORKERS - 1) return null;
    if (work !== "deal") return idle[0];
    return ready.length > 1 && !this.#count((job) => job.work === "deal") ? idle.at(-1) : null;
  }

  #needsWorker() {
    if (this.#places.length < 2 && this.#queue.some((job) => job.work === "deal")) return true;
    return this.#places.every(({ job }) => job && (job.isLong || job.work === "deal"));
  }

  #add() {
    const place = { ready: false, job: null };
    const fail = (error) => this.#fail(place, error);
    try {
      place.worker = this.#makeWorker((message) => this.#hear(place, message), fail);
    } catch (error) {
      for (const job of this.#queue.splice(0)) job.reject(error);
      return;
    }
    place.timer = later(START_MS, () => fail(new Error("it took too long")));
    this.#places.push(place);
  }

  #give(place, job) {
    this.#queue.splice(this.#queue.indexOf(job), 1);
    place.job = job;
    place.worker.postMessage({ route: job.route, request: job.request });
    clearTimeout(place.timer);
    place.timer = later(LONG_MS, () => {
      job.isLong = true;
      if (job.cancelled) return this.#end(place);
      const text = "the time limit passed before there was an answer";
      place.timer = later(OVERRUN_MS, () => this.#end(place, new MasyuError(422, { error: "budget_exceeded", text })));
      this.#share();
    });
  }

  #hear(place, { reply, failure }) {
    if (!this.#places.includes(place)) return;
    if (failure) return this.#fail(place, new Error(failure));
    const { job } = place;
    Object.assign(place, { ready: true, job: null });
    clearTimeout(place.timer);
    place.timer = later(SPARE_MS, () => {
      if (this.#places.some((other) => other !== place && other.ready && !other.job)) this.#end(place);
    });
    this.#share();
    if (!job) return;
    const [status, answer] = [Number(reply.slice(0, 3)), JSON.parse(reply.slice(3))];
    if (status === 200) job.resolve(answer);
    else job.reject(new MasyuError(status, answer));
  }

  #fail(place, cause) {
    if (!this.#places.includes(place)) return;
    if (place.ready) return this.#end(place, unavailable("worker_lost", `the engine stopped: ${cause.message}`));
    // Trying again at once would fail again, so only a new request starts another.
    const error = unavailable("worker_lost", `the engine could not start: ${cause.message}`);
    this.#remove(place);
    const hasOthers = this.#places.length > 0;
    const isStranded = (job) => !hasOthers || (job.work === "deal" && this.#places.length < 2);
    for (const job of this.#queue.filter(isStranded)) job.reject(error);
    this.#queue = this.#queue.filter((job) => !isStranded(job));
  }

  #end(place, error) {
    this.#remove(place);
    place.job?.reject(error);
    this.#share();
  }

  #remove(place) {
    clearTimeout(place.timer);
    place.worker.terminate();
    this.#places = this.#places.filter((other) => other !== place);
  }
}
