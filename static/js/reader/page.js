// The reader. Its page is swapped, so each part listens on the document.

import "../course/listening.js";
import "./film.js";
import "./selecting.js";
import "./type-size.js";
