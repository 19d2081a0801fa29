import "./once.js";

// A result is the reply to a form. Reloading it must not send that form again.
if (document.getElementById("result")) history.replaceState(null, "", location.href);
