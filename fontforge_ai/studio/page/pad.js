// Step 1: writing a character with a mouse, a finger or a pen.
import { $, change, form } from "./server.js";

const PEN = 17; // canvas pixels: about what a ballpoint is to a written character
const canvas = $("pad-canvas");
const ink = canvas.getContext("2d");
let strokes = [];
let writer = null; // the pointer that is down; a resting palm is another

function paint() {
  ink.clearRect(0, 0, canvas.width, canvas.height);
  ink.lineCap = "round";
  for (const stroke of strokes) {
    stroke.forEach((to, index) => {
      const from = stroke[index - 1] ?? to;
      ink.lineWidth = to.width;
      ink.beginPath();
      ink.moveTo(from.x, from.y);
      ink.lineTo(to.x + 0.01, to.y);
      ink.stroke();
    });
  }
  $("pad-save").disabled = $("pad-undo").disabled = !strokes.length;
}

function place(event) {
  const box = canvas.getBoundingClientRect();
  const scale = canvas.width / box.width;
  const width = event.pointerType === "pen" ? PEN * (0.55 + event.pressure) : PEN;
  return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale, width };
}

export function openPad(char) {
  strokes = [];
  $("pad-char").value = char;
  $("pad-error").textContent = "";
  paint();
  $("pad").showModal();
}

canvas.onpointerdown = (event) => {
  if (event.button || (writer !== null && event.pointerType !== "pen")) return;
  if (writer !== null) strokes.pop();
  canvas.setPointerCapture((writer = event.pointerId));
  strokes.push([place(event)]);
  paint();
};
canvas.onpointermove = (event) => {
  if (event.pointerId !== writer) return;
  strokes.at(-1).push(...(event.getCoalescedEvents?.() ?? []).map(place), place(event));
  paint();
};
canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (event.pointerId === writer) writer = null;
};
$("pad-undo").onclick = () => {
  strokes.pop();
  paint();
};
$("pad-close").onclick = () => $("pad").close();
$("pad-save").onclick = async () => {
  $("pad-save").disabled = true;
  try {
    const file = await new Promise((done) => canvas.toBlob(done));
    await change("drawings", form({ file, char: $("pad-char").value }));
    $("pad").close();
  } catch (error) {
    $("pad-error").textContent = error.message;
    paint();
  }
};
