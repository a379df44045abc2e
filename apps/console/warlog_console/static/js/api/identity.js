const KEY = "warlog.identity";

/** @returns {{token: string, account: string} | null} */
export const identity = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** @param {string | null} account */
export const isMe = (account) => account !== null && account === identity()?.account;

/** @param {{token: string, account: string}} who */
export const remember = ({ token, account }) =>
  localStorage.setItem(KEY, JSON.stringify({ token, account }));

export const forget = () => localStorage.removeItem(KEY);

/** `crypto.randomUUID` is missing on plain HTTP. */
export const randomText = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
