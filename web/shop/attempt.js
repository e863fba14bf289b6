import { Problem, api, newKey } from "../lib/api.js";
import { savedKey } from "./storage.js";

/**
 * A POST that happens once. Until a definite answer arrives, the same request goes out under the
 * same Idempotency-Key, even after a reload.
 * @param {string} path
 * @param {import("../lib/api.js").Options} options
 * @param {string} [seen] The tag of what it changes. Whoever asks again after seeing the change wants more.
 */
export async function postOnce(path, options, seen = "") {
  const saved = savedKey(`${path} ${JSON.stringify(options.body)}${seen}`);
  const key = saved.get() || newKey();
  saved.set(key);
  try {
    const answer = await api("POST", path, { ...options, key });
    saved.clear();
    return answer;
  } catch (error) {
    // A 429 is given before the key is looked up, so it says nothing of an earlier attempt.
    if (error instanceof Problem && !error.uncertain && error.status !== 429) saved.clear();
    throw error;
  }
}
