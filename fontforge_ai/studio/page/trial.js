// Step 3: the text in a font that holds only its characters.
import { openPad } from "./pad.js";
import { $, ask, change, complain, onChange, state } from "./server.js";
import { say } from "./words.js";

const TYPING_PAUSE = 250; // milliseconds
const CORRECTING_PAUSE = 1000;
let chosen, typing, shown, correcting, samples;
let busy = false;

const wanted = () => JSON.stringify([state.samples, { ...state.settings, name: "" }]);

// One request at a time; when it returns, the latest state is asked for and those between are skipped.
async function refresh() {
  if (busy) return;
  busy = true;
  while (state.written && shown !== wanted()) {
    shown = wanted();
    $("drawing").hidden = false;
    await show((state.settings.trial || say("passage")).normalize()).catch(complain);
  }
  $("drawing").hidden = true;
  busy = false;
}

async function show(text) {
  const { font, chars } = await ask("trial", { text });
  const loaded = await new FontFace("Trial", Uint8Array.from(atob(font), (byte) => byte.charCodeAt(0))).load();
  document.fonts.clear();
  document.fonts.add(loaded);
  $("preview").style.fontFamily = "Trial, sans-serif";
  $("preview").replaceChildren(...[...text].map((char) => (char.trim() ? glyph(char, chars.includes(char)) : char)));
  choose(text.includes(chosen) ? chosen : undefined);
}

function glyph(char, drawn) {
  const span = document.createElement("span");
  span.textContent = char;
  span.classList.toggle("written", state.written.includes(char) && !state.settings.takes[char]);
  span.classList.toggle("lacking", !drawn);
  span.onclick = () => choose(char);
  span.onkeydown = (event) => event.key === "Enter" && choose(char);
  span.tabIndex = 0;
  return span;
}

function choose(char) {
  chosen = char;
  for (const span of $("preview").children) span.classList.toggle("chosen", span.textContent === char);
  $("chosen-char").textContent = char ?? "";
  $("chosen").hidden = !char;
  $("choose").hidden = Boolean(char);
  $("redraw").hidden = !/\p{Unified_Ideograph}/u.test(char ?? "");
}

function suggestion(char) {
  const button = document.createElement("button");
  button.textContent = char;
  button.onclick = () => openPad(char);
  return button;
}

onChange(() => {
  $("trying").hidden = !state.written;
  $("nothing-yet").hidden = Boolean(state.written);
  $("suggested").replaceChildren(...[...state.suggested].map(suggestion));
  // Learning the hand takes seconds, and the next correction would have to wait for it.
  const before = samples;
  samples = JSON.stringify(state.samples);
  clearTimeout(correcting);
  correcting = setTimeout(refresh, before && before !== samples ? CORRECTING_PAUSE : 0);
});
$("trial").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => change("settings", { trial: $("trial").value }).catch(complain), TYPING_PAUSE);
};
for (const id of ["neatness", "weight"]) {
  $(id).onchange = () => change("settings", { [id]: $(id).valueAsNumber }).catch(complain);
}
$("apart").onchange = () => $("preview").classList.toggle("apart", $("apart").checked);
$("redraw").onclick = () => change("redraw", { char: chosen }).catch(complain);
$("rewrite").onclick = () => openPad(chosen);
