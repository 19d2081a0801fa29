import "./stacked_tables.js";
