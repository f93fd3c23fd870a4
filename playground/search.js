// Runs searches in workers. Each runs first under a small state limit, which answers most edits
// immediately, and without a limit only after a debounce delay. Cancelling a search requires
// terminating its worker, which can take a browser seconds.
/** @import { Failure, TaskResponse, Task, Tasks } from "./messages.js" */
import { serializeRequest, wasmModule } from "./engine.js";
import { localizeAll } from "./language.js";

export const DEFAULT_TIMEOUT_SECONDS = 10;
/** The delay before a running search shows a progress message. */
export const PROGRESS_DELAY_MS = 200;
/** Trades latency against retries, which `browser/playground/bench-stroke.js` measures. */
const QUICK_STATE_LIMIT = 40_000;
/** The second attempt may find a route in a level whose full audit times out. */
const RETRY_STATE_LIMITS = [1_000_000, null];
/**
 * An outdated first attempt may run this long, because that is cheaper than starting a new worker.
 */
const GRACE_PERIOD_MS = 250;
const DEBOUNCE_MS = 60;
/** A verdict is delayed this long for its diagnosis, so that the board does not flicker. */
const DIAGNOSIS_WAIT_MS = 15;

const WORKER_URL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class SearchWorker {
  /** @type {Worker | null} */
  worker = null;
  /** @type {{ startTime: number, finish: (response: object | null) => void, result: Promise<any> } | null} */
  job = null;

  start() {
    if (!this.worker) {
      this.worker = new Worker(WORKER_URL);
      this.worker.postMessage(wasmModule);
      this.worker.onmessage = ({ data }) => this.job?.finish(JSON.parse(data));
      this.worker.onerror = (event) => {
        event.preventDefault();
        this.stop({ error: localizeAll("playground-crashed", { error: event.message }) });
      };
    }
    return this.worker;
  }

  /**
   * Resolves to the response, or to null if the job is cancelled.
   * @param {object} request
   * @param {number} timeoutSeconds
   */
  run(request, timeoutSeconds) {
    const { promise: result, resolve } = Promise.withResolvers();
    const handleTimeout = () =>
      this.stop({
        error: localizeAll("playground-timeout", { seconds: timeoutSeconds }),
        isTimeout: true,
      });
    const timer = setTimeout(handleTimeout, timeoutSeconds * 1000);
    /** @param {object | null} response */
    const finish = (response) => {
      clearTimeout(timer);
      this.job = null;
      resolve(response);
    };
    this.job = { startTime: performance.now(), finish, result };
    this.start().postMessage(serializeRequest(request));
    return this.job.result;
  }

  /** @param {Failure | null} response */
  stop(response = null) {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = null;
    this.job?.finish(response);
  }
}

const [quickWorker, fullWorker] = [new SearchWorker(), new SearchWorker()];
quickWorker.start();
let latestSearchId = 0;

/**
 * Cancels the previous search and passes each response to `onResponse`, the last with `isDone`.
 * @template {Task} T
 * @param {T} task
 * @param {Tasks[T][0]} request
 * @param {(response: TaskResponse<T>, isDone: boolean) => void} onResponse
 * @param {number} timeoutSeconds
 */
export async function runSearch(
  task,
  request,
  onResponse,
  timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
) {
  const searchId = ++latestSearchId;
  if (fullWorker.job) fullWorker.stop();
  if (quickWorker.job) {
    const { startTime, result } = quickWorker.job;
    await Promise.race([result, sleep(startTime + GRACE_PERIOD_MS - performance.now())]);
    if (searchId !== latestSearchId) return;
    if (quickWorker.job) quickWorker.stop();
  }
  const quickRequest = { task, ...request, states: QUICK_STATE_LIMIT };
  let quickResponse = await quickWorker.run(
    { ...quickRequest, skipsDiagnosis: true },
    timeoutSeconds,
  );
  if (quickResponse?.lacksDiagnosis && searchId === latestSearchId) {
    const verdict = quickResponse;
    const verdictTimer = setTimeout(() => onResponse(verdict, false), DIAGNOSIS_WAIT_MS);
    quickResponse = await quickWorker.run(quickRequest, timeoutSeconds);
    clearTimeout(verdictTimer);
  }
  if (!quickResponse) return;
  // Report it even if a later edit is pending, so that the board updates during a long stroke.
  onResponse(quickResponse, searchId === latestSearchId && quickResponse.isFinal !== false);
  if (quickResponse.isFinal !== false) return;

  fullWorker.start();
  await sleep(DEBOUNCE_MS);
  for (const states of RETRY_STATE_LIMITS) {
    if (searchId !== latestSearchId) return;
    const response = await fullWorker.run({ task, ...request, states }, timeoutSeconds);
    if (searchId !== latestSearchId) return;
    const isDone = response.isFinal !== false || states === null;
    // WebAssembly's memory never shrinks.
    if (isDone) fullWorker.stop();
    onResponse(response, isDone);
    if (isDone) return;
  }
}
