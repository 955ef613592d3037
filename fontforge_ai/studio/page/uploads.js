// Step 1: files, one at a time, so that a bad one costs only itself.
import { $, change, complain, form } from "./server.js";
import { say } from "./words.js";

const MOST_BYTES = 100e6;

async function upload(files) {
  const text = $("page-text").value;
  let failed = false;
  for (const file of files) {
    $("reading").textContent = say("reading", file.name);
    $("reading").hidden = false;
    try {
      if (file.size > MOST_BYTES) throw new Error(say("tooLarge", file.name));
      await change("files", form({ file, text }));
    } catch (error) {
      failed = true;
      complain(error);
    }
  }
  $("reading").hidden = true;
  if (!failed && $("page-text").value === text) $("page-text").value = "";
}

$("files").onchange = ({ target }) => {
  upload([...target.files]);
  target.value = "";
};
document.ondragover = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  upload([...event.dataTransfer.files]);
};
