// Files may be dropped anywhere on the page. A log that is too large to send is gzipped first.
import "./stacked_tables.js";
import { t } from "./words.js";

const MEBIBYTE = 1024 * 1024;
/** A form holds 64 MiB with its own headers. */
const SENT_BYTES_MAX = 63 * MEBIBYTE;
const READ_BYTES_MAX = 1024 * MEBIBYTE;
const NOT_A_PLAIN_LOG = /\.(gz|zip|xlsx|csv|tsv)$/i;

/** @param {File[]} files */
const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

/** @param {File} file */
async function gzip(file) {
  if (NOT_A_PLAIN_LOG.test(file.name)) return file;
  const packed = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
  return new File([await packed.blob()], file.name);
}

/**
 * Null where they cannot be made to fit.
 * @param {File[]} files
 */
async function fit(files) {
  if (sizeOf(files) <= SENT_BYTES_MAX) return files;
  if (sizeOf(files) > READ_BYTES_MAX) return null;
  const packed = await Promise.all(files.map(gzip));
  return sizeOf(packed) <= SENT_BYTES_MAX ? packed : null;
}

/**
 * @param {HTMLFormElement} form
 * @param {File[]} files
 */
async function send(form, files) {
  const chooser = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  status.textContent = t("Reading the files…");
  form.scrollIntoView({ block: "nearest" });
  try {
    const fitting = await fit(files);
    if (!fitting) {
      status.textContent = t("That is too much at once. Send fewer files, or a shorter log.");
      return;
    }
    const list = new DataTransfer();
    for (const file of fitting) list.items.add(file);
    chooser.files = list.files;
    form.submit();
  } catch {
    status.textContent = t("A file could not be read. Choose it again.");
  }
}

/** @param {HTMLFormElement} form */
function takeFiles(form) {
  const chooser = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  form.querySelector("button")?.remove();
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) send(form, [...chooser.files]);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    if (event.dataTransfer?.files.length) send(form, [...event.dataTransfer.files]);
  });
}

const form = document.querySelector("form.drop");
if (form instanceof HTMLFormElement) takeFiles(form);
