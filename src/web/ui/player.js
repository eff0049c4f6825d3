import { redraw } from "../stage/stage.js";
import { control, element, prefersStillness } from "./dom.js";

/**
 * Something to play. Its positions run from 1 to `length`.
 * @typedef {object} Track
 * @property {number} length
 * @property {number} fastest Positions a second at full speed.
 * @property {(position: number) => string} seek Goes there and says what is happening.
 * @property {[back: string, forward: string]} [buttons] Names for the two step buttons.
 * @property {boolean} [plays] Whether it is an animation, which starts by itself and ends on the outcome.
 */

/** @typedef {"start" | "end" | "resume"} Cue */

const SLOWEST = 1;
const slider = control("position", HTMLInputElement);
const speed = control("speed", HTMLInputElement);

/** @type {Track | null} */
let track = null;
/** Fractional while playing. */
let position = 1;
let frame = 0;
/** @type {WeakMap<Track, {position: number, wasPlaying: boolean}>} How each track was left. */
const bookmarks = new WeakMap();

/** @param {number} target */
function seek(target) {
  if (!track) return;
  position = Math.max(1, Math.min(target, track.length));
  slider.valueAsNumber = Math.floor(position);
  slider.ariaValueText = element("progress").textContent = track.seek(Math.floor(position));
  redraw();
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  element("play").textContent = "Play";
  element("progress").ariaLive = "polite";
}

function play() {
  if (!track) return;
  const { length, fastest } = track;
  element("play").textContent = "Pause";
  element("progress").ariaLive = "off";
  if (position >= length) seek(1);
  let before = performance.now();
  frame = requestAnimationFrame(function advance() {
    const now = performance.now();
    const rate = SLOWEST * (fastest / SLOWEST) ** (speed.valueAsNumber / 100);
    // A hidden tab gets no frames, and should carry on from where it was.
    seek(position + (rate * Math.min(now - before, 250)) / 1000);
    before = now;
    if (position < length) frame = requestAnimationFrame(advance);
    else pause();
  });
}

/** @param {number} target */
function stopAt(target) {
  pause();
  seek(target);
}

/**
 * @param {Track | null} next Null hides the player.
 * @param {Cue} cue
 */
export function loadTrack(next, cue) {
  if (track) bookmarks.set(track, { position, wasPlaying: frame !== 0 });
  pause();
  track = next;
  element("player").hidden = !track;
  if (!track) return;
  (track.buttons ?? ["Step back", "Step"]).forEach((name, index) => {
    const button = element(index ? "step" : "step-back");
    button.title = button.ariaLabel = name;
  });
  slider.max = String(track.length);
  const left = cue === "resume" ? bookmarks.get(track) : undefined;
  const plays = left?.wasPlaying ?? (track.plays && cue === "start" && !prefersStillness());
  seek(left?.position ?? (track.plays && !plays ? track.length : 1));
  if (plays) play();
}

export function setUpPlayer() {
  element("play").addEventListener("click", () => (frame ? pause() : play()));
  element("step").addEventListener("click", () => stopAt(Math.floor(position) + 1));
  element("step-back").addEventListener("click", () => stopAt(Math.floor(position) - 1));
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
}
