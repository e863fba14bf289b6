// Scanning with the camera, in browsers that can read QR codes.

import { sleep } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

const FRAME_MS = 120;
/** A ticket counts again only after it has been out of sight for this long. */
const AWAY_MS = 3000;

/** @typedef {{ detect(video: HTMLVideoElement): Promise<{ rawValue: string }[]> }} Detector */

/** @param {(text: string) => void} onScan */
export function camera(onScan) {
  /** @type {new (options: { formats: string[] }) => Detector} */
  const BarcodeDetector = Reflect.get(window, "BarcodeDetector");
  if (!BarcodeDetector || !navigator.mediaDevices) {
    return h("p", { class: "hint" }, "On a phone, point the camera app at a ticket and open the link.");
  }
  const video = h("video", { hidden: true, playsinline: true, "aria-label": "What the camera sees" });
  const advice = h("p", { class: "notice warn", role: "alert" });
  const button = h("button", { class: "primary wide", onclick: toggle }, "Start the camera");
  /** @type {AbortController | null} */
  let running = null;

  async function toggle() {
    if (running) return running.abort();
    const { signal } = (running = new AbortController());
    /** @type {MediaStream | undefined} */
    let stream;
    fill(advice);
    fill(button, "Stop the camera");
    try {
      stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
      Object.assign(video, { srcObject: stream, muted: true, hidden: false });
      await video.play();
      const detector = new BarcodeDetector({ formats: ["qr_code"] });
      while (!signal.aborted && stream.active && video.isConnected) {
        if (!document.hidden) onFrame((await detector.detect(video)).map((code) => code.rawValue));
        await sleep(FRAME_MS);
      }
    } catch {
      fill(advice, "The camera cannot be used. Allow it in the browser’s settings, or use the phone’s camera app.");
    }
    stream?.getTracks().forEach((track) => track.stop());
    running = null;
    video.hidden = true;
    fill(button, "Start the camera");
  }

  /** @type {Map<string, number>} */
  const lastSeen = new Map();

  /** @param {string[]} texts */
  function onFrame(texts) {
    const now = performance.now();
    for (const text of texts) {
      const fresh = now - (lastSeen.get(text) ?? -Infinity) > AWAY_MS;
      // A whole sheet at once would use up tickets whose verdicts nobody saw.
      if (fresh && texts.length > 1) {
        if (!advice.textContent) fill(advice, "Several codes are in view. Move closer to one.");
        continue;
      }
      lastSeen.set(text, now);
      if (!fresh) continue;
      fill(advice);
      onScan(text);
    }
  }

  return h("div", { class: "stack" }, video, advice, button);
}
