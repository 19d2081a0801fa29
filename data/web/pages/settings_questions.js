import { offerBlankRow } from "./editable_table.js";
import "./once.js";

document.querySelectorAll("table").forEach(offerBlankRow);

// Leaving by a link would lose the edits.
let isEdited = false;
addEventListener("input", () => (isEdited = true));
addEventListener("submit", () => (isEdited = false));
addEventListener("beforeunload", (event) => isEdited && event.preventDefault());
