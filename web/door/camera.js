// Scanning with the camera. Few browsers read QR codes themselves, so a library does it in all.

/** @import { Reader } from "./types.js" */

import { sleep } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

const FRAME_MS = 120;
/** A ticket counts again after this long out of sight: more than a blur, less than passing a phone back. */
const AWAY_MS = 800;
/** Of several codes, a blurred frame may show only one. */
const SETTLE_MS = 1000;

/** @param {Reader} reader */
export function camera(reader) {
  if (!navigator.mediaDevices) {
    return h("p", { class: "hint" }, "On a phone, point the camera app at a ticket and open the link.");
  }
  const video = h("video", { hidden: true, playsinline: true, "aria-label": "What the camera sees" });
  const advice = h("p", { class: "notice warn", role: "alert" });
  const button = h("button", { class: "primary wide", onclick: toggle }, "Start the camera");
  /** @type {AbortController | null} */
  let running = null;
  /** The code that was last scanned, while it stays in view. */
  let held = "";
  let missedSince = Infinity;
  let crowdedAt = -Infinity;

  async function toggle() {
    if (running) return running.abort();
    const { signal } = (running = new AbortController());
    /** @type {MediaStream | undefined} */
    let stream;
    fill(advice);
    fill(button, "Stop the camera");
    try {
      const readCodes = await codeReader(video);
      stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1280 } });
      Object.assign(video, { srcObject: stream, muted: true, hidden: false });
      await video.play();
      const isOn = () => !signal.aborted && stream?.active && video.isConnected;
      while (isOn()) {
        const texts = document.hidden || video.videoWidth === 0 ? [] : await readCodes();
        if (isOn()) onFrame(texts);
        await sleep(FRAME_MS);
      }
    } catch {
      fill(advice, "The camera cannot be used. Allow it in the browser’s settings, or use the phone’s camera app.");
    }
    stream?.getTracks().forEach((track) => track.stop());
    running = null;
    held = "";
    video.hidden = true;
    fill(button, "Start the camera");
  }

  /** @param {string[]} texts */
  function onFrame(texts) {
    const now = performance.now();
    // Timed from a frame that lacks the code, because a slow phone's frames are far apart.
    if (now - missedSince > AWAY_MS) held = "";
    missedSince = texts.includes(held) ? Infinity : Math.min(missedSince, now);
    // A whole sheet at once would use up tickets whose verdicts nobody saw.
    if (texts.length > 1) {
      crowdedAt = now;
      if (!advice.textContent) fill(advice, "Several codes are in view. Move closer to one.");
      reader.onUnread();
    } else if (texts.length === 1 && now - crowdedAt > SETTLE_MS) {
      fill(advice);
      if (texts[0] !== held) reader.onScan(texts[0]);
      [held, missedSince] = [texts[0], Infinity];
    }
  }

  return h("div", { class: "stack" }, video, advice, button);
}

/**
 * A function that reads every QR code in the video's present frame.
 * @param {HTMLVideoElement} video
 */
async function codeReader(video) {
  const { decodeQRBatch } = await import("../vendor/qr/decode.js");
  const canvas = h("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  return async () => {
    const size = { width: video.videoWidth, height: video.videoHeight };
    Object.assign(canvas, size);
    context.drawImage(video, 0, 0);
    const [results] = await decodeQRBatch([context.getImageData(0, 0, size.width, size.height)], { maxSize: size });
    return [...new Set(results.filter((result) => typeof result === "string"))];
  };
}
