// The page that lists items.

import "./drop-downs.js";
import "./filters.js";
import { find } from "../dom.js";
import { handleKeys } from "./keys.js";
import { List } from "./list.js";
import { Pane } from "./pane.js";

const list = new List(find("#results"), new Pane(find("#pane")));
handleKeys(list, find("#filters [name=q]"));
