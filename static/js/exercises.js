// The lesson exercises that need a script. Each listens on the player, whose content is swapped.

import "./exercises/clock.js";
import "./exercises/focus.js";
import "./exercises/hint.js";
import "./exercises/links.js";
import "./exercises/order.js";
import "./exercises/recite.js";
import "./exercises/rhythm.js";
import "./exercises/typing.js";
