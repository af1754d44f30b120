/** Synthesises the table's sounds, so that there is nothing to download. */

import { preferences } from "../site/preferences.js";

/** Pitches in hertz, the pause between them and their length in seconds. */
const SOUNDS = {
  move: { pitches: [220], gap: 0, length: 0.05 },
  home: { pitches: [660], gap: 0, length: 0.09 },
  refusal: { pitches: [130, 110], gap: 0.06, length: 0.06 },
  win: { pitches: [523, 659, 784, 1047], gap: 0.11, length: 0.5 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!preferences.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  const { pitches, gap, length } = SOUNDS[name];
  for (const [n, frequency] of pitches.entries()) {
    const start = audio.currentTime + n * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
