import "./collecting.js";
import "./once.js";
