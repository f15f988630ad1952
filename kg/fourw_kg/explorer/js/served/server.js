// Talking to `fourw serve`.

import { $ } from "fourw/dom.js";

export const served = JSON.parse($("served").textContent);
export const WRITE_KEY = { "X-Fourw-Key": served.writeKey }; // Other sites cannot read this page, so cannot know it.

/** The server's response. A refusal becomes an error with the server's own words. */
export async function request(address, options) {
  const response = await fetch(address, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server is not answering. Is fourw serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  throw new Error(refusal.detail);
}

export const postJson = (address, value, headers) =>
  request(address, {
    method: "POST",
    body: JSON.stringify(value),
    headers: { "Content-Type": "application/json", ...headers },
  });
