/** A replay's page: it plays by itself, unless the link names a step. */

import "./site.js";
import { reducedMotion } from "../board/sprite.js";
import { Study } from "../replay/study.js";
import { reload, whenStale } from "./freshness.js";

const study = new Study();
if (study.given.practise) study.tryFromHere();
else if (study.linkedStep === null && !reducedMotion.matches) study.viewer.play();
// A recording does not age, and a reload would lose the place in it.
whenStale((cause) => cause === "player" && reload());
