/**
 * One race. Its `run` is the same with the guard on and off, and judges by the answers that arrive.
 * @typedef {object} Race
 * @property {string} title
 * @property {string} question
 * @property {string} guard
 * @property {string} term
 * @property {string} definition The rest of the sentence that `term` starts.
 * @property {{ guarded: string, unguarded: string }} code The heart of the server's part, simplified.
 * @property {(log: import("./transcript.js").Transcript) => Promise<Outcome>} run
 */

/**
 * @typedef {{ sound: boolean, verdict: string, facts: Fact[] }} Outcome
 * @typedef {{ label: string, value: string, wrong: boolean }} Fact
 */

export {};
