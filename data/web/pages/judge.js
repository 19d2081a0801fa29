import "./once.js";
