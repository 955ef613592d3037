// Talking to the server, and telling the page when its state has changed.
import { say } from "./words.js";

export const $ = (id) => document.getElementById(id);
export const state = {};
const listeners = [];

export const onChange = (listener) => listeners.push(listener);

export async function ask(path, body) {
  const json = body && !(body instanceof FormData);
  const request = { method: body ? "POST" : "GET", body: json ? JSON.stringify(body) : body };
  if (json) request.headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, request).catch(() => Promise.reject(new Error(say("stopped"))));
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export async function change(path, body) {
  Object.assign(state, await ask(path, body));
  for (const listener of listeners) listener();
}

export function complain(error) {
  const [message, close] = [document.createElement("li"), document.createElement("button")];
  close.textContent = say("close");
  close.onclick = () => message.remove();
  message.append(error.message, close);
  $("messages").append(message);
}

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
}
