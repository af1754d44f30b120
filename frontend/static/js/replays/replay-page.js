/** A replay's page: it plays by itself, unless the link names a step. */

import "../site/site.js";
import { reducedMotion } from "../cards/sprite.js";
import { reload, whenStale } from "../site/freshness.js";
import { Study } from "./study.js";

const study = new Study();
if (study.given.practise) study.tryFromHere();
else if (study.linkedStep === null && !reducedMotion.matches) study.viewer.play();
// A recording does not age, and a reload would lose the place in it.
whenStale((cause) => cause === "player" && reload());
