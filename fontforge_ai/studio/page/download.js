// Step 3: the whole font.
import { $, ask, change, complain } from "./server.js";
import { say } from "./words.js";

const POLL = 300; // milliseconds
const system = /Win/.test(navigator.platform) ? "windows" : /Mac/.test(navigator.platform) ? "mac" : "linux";

export function showInstallSteps() {
  const format = $("format").value;
  $("install").textContent = say(["woff2", "mobileconfig"].includes(format) ? format : system);
}

async function download() {
  const format = $("format").value;
  await change("settings", { name: $("name").value });
  const { name } = await ask(`font.${format}`, {});
  Object.assign(document.createElement("a"), { href: `api/font.${format}`, download: `${name}.${format}` }).click();
  $("made").textContent = say("made", name);
  $("made").hidden = false;
}

$("format").onchange = showInstallSteps;
$("name").onchange = () => change("settings", { name: $("name").value }).catch(complain);
$("download").onclick = async () => {
  $("download").disabled = $("made").hidden = true;
  Object.assign($("progress"), { hidden: false, value: 0 });
  const polling = setInterval(() => ask("progress").then(({ share }) => ($("progress").value = share), () => {}), POLL);
  await download().catch(complain);
  clearInterval(polling);
  $("download").disabled = false;
  $("progress").hidden = true;
};
