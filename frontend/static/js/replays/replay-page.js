/** Starts a replay's page. It plays automatically, unless the address names a step. */

import "../site/site.js";
import { reducedMotion } from "../cards/motion.js";
import { ReplayScreen } from "./screen.js";

const replay = new ReplayScreen();
if (replay.given.practise) replay.tryFromHere();
else if (replay.linkedStep === null && !reducedMotion.matches) replay.viewer.play();
