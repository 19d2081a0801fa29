// A double click on a button that makes something must make it once.
const DOUBLE_CLICK_MILLISECONDS = 1500;

for (const form of document.forms) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MILLISECONDS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}
