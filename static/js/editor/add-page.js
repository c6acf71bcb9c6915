import { find } from "../dom.js";
import { startAdding } from "./adding.js";

startAdding(find("#adder")).fields[0].focus();
