// The questions that the program answers, and the shapes of its answers.

/**
 * @typedef {number[]} Path Move indices from the start.
 * @typedef {"open" | "solution" | "dead" | "repeat" | "cut" | "panic"} Kind
 * @typedef {{
 *   name: string, instance: string, about: string, methods: string[],
 *   keyed: boolean, scored: boolean,
 * }} Puzzle
 * @typedef {{label: string, text: string, kind: Kind, repeats: number?}} TreeNode
 * @typedef {{depth: number, first: number, total: number, nodes: TreeNode[]}} Row
 * @typedef {{
 *   rows: Row[], text: string, picture: string?, fault: string?, solution: string?,
 *   score: string?, bound: string?, improves: boolean, best_score: string?,
 *   line: {first: number, labels: string[]},
 * }} Position
 * @typedef {"nodes" | "solutions"} Field
 * @typedef {"exact" | "estimated" | "least"} Accuracy
 * @typedef {{
 *   nodes: number, solutions: number, accuracy: Accuracy, depths: number[],
 *   nodes_error?: number, solutions_error?: number, solution_depths?: number[],
 *   mayMissSolutions?: boolean,
 * }} Size The page itself sets the last field, on a sum.
 * @typedef {{depth: number, index: number, kind: Kind, improves: boolean, repeats: boolean}} Visit
 * @typedef {{steps: Visit[], end: string?, failed: boolean}} Visits
 * @typedef {{moves: Path?, cost: string?, nodes: number, stopped: string?}} Found
 * @typedef {{
 *   puzzle: [{}, Puzzle],
 *   position: [{path: Path, best: Path?, ahead: Path}, Position],
 *   size: [{path: Path}, Size],
 *   sizes: [{path: Path, first: number}, (Size | null)[]],
 *   steps: [{path: Path, skip: number, best: Path?}, Visits],
 *   solve: [{path: Path, method: string, id: string}, Found],
 *   stop: [{id: string}, {}],
 * }} Questions
 */

/** Milliseconds between attempts to reach the program. */
export const RETRY_TIME = 500;

/** The program has understood a question, and will never answer it. */
export class Refused extends Error {}

/** The name of the program's run that this page belongs to. */
export let run = "";

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * A reply from another run is about another puzzle, so it reloads the page and is never returned.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{status: number, text: string}?>} `null` if the program cannot be reached.
 */
async function send(url, options) {
  try {
    const response = await fetch(url, options);
    const name = response.headers.get("Ransack-Run");
    // A tunnel or a proxy may answer in the program's absence.
    if (!name) return null;
    run ||= name;
    if (name === run) return { status: response.status, text: await response.text() };
    location.reload();
    return new Promise(() => {});
  } catch {
    return null;
  }
}

export const isAlive = async () => (await send(".", { method: "HEAD" })) !== null;

/**
 * Waits for as long as the program cannot be reached. Aborting `signal` stops its work too.
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask(name, question, signal) {
  const body = JSON.stringify({ [name]: question });
  const headers = { "Content-Type": "application/json" };
  for (; ; await sleep(RETRY_TIME)) {
    const reply = await send("ask", { method: "POST", headers, body, signal });
    signal?.throwIfAborted();
    if (reply?.status === 200) return JSON.parse(reply.text);
    if (reply) throw reply.status === 422 ? new Refused(reply.text) : new Error(reply.text);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);
