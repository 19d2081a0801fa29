// Opens the browser's print dialog on a stand-alone page, once its logo is there.
addEventListener("load", () => print());
