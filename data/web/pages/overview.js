import "./collecting.js";
