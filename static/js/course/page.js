// The course's exercises. Each listens on the document, since the player's content is swapped.

import "./glosses.js";
import "./letters.js";
import "./listening.js";
import "./tiles.js";
