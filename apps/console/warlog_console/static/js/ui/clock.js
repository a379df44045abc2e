import { serverNow } from "../api/http.js";
import { h } from "./dom.js";

/** @param {number} deadlineMs */
function timeLeft(deadlineMs) {
  const seconds = Math.max(0, Math.ceil((deadlineMs - serverNow()) / 1000));
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h left`;
  if (hours) return `${hours} h ${minutes} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

/** @param {number | null | undefined} deadlineMs */
export function clock(deadlineMs) {
  if (!deadlineMs) return null;
  const title = new Date(deadlineMs).toLocaleString();
  const element = h("span", { class: "tag", role: "timer", title }, timeLeft(deadlineMs));
  const ticking = setInterval(() => {
    if (element.isConnected) element.textContent = timeLeft(deadlineMs);
    else clearInterval(ticking);
  }, 500);
  return element;
}
