import { showInstallSteps } from "./download.js";
import { openPad } from "./pad.js";
import "./samples.js";
import { $, change, complain, state } from "./server.js";
import "./trial.js";
import "./uploads.js";
import { say, translatePage } from "./words.js";

translatePage();
showInstallSteps();
$("write").onclick = () => openPad([...(state.suggested ?? "")][0] ?? "");
try {
  await change("state");
  for (const id of ["name", "neatness", "weight"]) $(id).value = state.settings[id];
  $("trial").value = state.settings.trial || say("passage");
  $("kept").textContent = say("kept", state.folder);
} catch (error) {
  complain(error);
}
