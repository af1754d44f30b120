/** Plays the winner's game on the big screen, over and over. */

import { reducedMotion } from "../cards/motion.js";
import { readVariant } from "../engine/variant.js";
import { Recording } from "../replays/recording.js";
import { Viewer } from "../replays/viewer.js";
import { find, pageData } from "../site/text.js";
import { Table } from "../table/table.js";

const REST_MS = 6000;
const SPEED = 2;

const table = new Table(find("#table"), readVariant(pageData("rule-file")));
const recording = new Recording(table.variant, pageData("recording"));
const viewer = new Viewer(table, recording, () => {
  if (viewer.playback.isAtEnd) setTimeout(() => viewer.isPlaying || viewer.play(), REST_MS);
});
viewer.playback.speed = SPEED;
viewer.seek(0);
if (!reducedMotion.matches) viewer.play();
table.element.addEventListener("click", () => (viewer.isPlaying ? viewer.pause() : viewer.play()));
