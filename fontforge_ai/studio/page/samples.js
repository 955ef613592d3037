// Step 2: every cut-out with its label.
import { $, change, complain, onChange, state } from "./server.js";
import { reason, say } from "./words.js";

const tiles = new Map(); // kept, so that a label being typed survives a change elsewhere

function tileFor({ key, char, source, dropped }) {
  if (!tiles.has(key)) {
    tiles.set(key, $("sample").content.firstElementChild.cloneNode(true));
    tiles.get(key).firstElementChild.src = `api/samples/${key}.png`;
  }
  const [picture, label, toggle, why] = tiles.get(key).children;
  picture.title = source;
  if (label !== document.activeElement) label.value = char;
  label.ariaLabel = say("label");
  label.onfocus = () => label.select();
  label.onchange = () =>
    change(`samples/${key}/label`, { char: label.value }).catch((error) => {
      label.value = char;
      complain(error);
    });
  toggle.textContent = dropped ? "↺" : "×";
  toggle.title = toggle.ariaLabel = say(dropped ? "restore" : "drop");
  toggle.onclick = () => change(`samples/${key}/used`, { used: Boolean(dropped) }).catch(complain);
  why.textContent = reason(dropped ?? "");
  return tiles.get(key);
}

function fill(list, samples) {
  const wanted = samples.map(tileFor);
  for (const tile of [...list.children]) if (!wanted.includes(tile)) tile.remove();
  wanted.forEach((tile, index) => list.children[index] === tile || list.insertBefore(tile, list.children[index] ?? null));
}

onChange(() => {
  const newestFirst = [...Map.groupBy(state.samples, (sample) => sample.source).values()].reverse().flat();
  const used = newestFirst.filter((sample) => !sample.dropped);
  fill($("used"), used);
  fill($("left-out"), newestFirst.filter((sample) => sample.dropped));
  $("left-out-title").hidden = used.length === state.samples.length;
  $("tally").textContent = state.samples.length ? say("tally", used.length) : say("noSamples");
});
