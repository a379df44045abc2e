import { get, put } from "./http.js";

const AT_ONCE = 100;

/** @type {Map<string, string | null>} */
const names = new Map();

/** @param {(string | null | undefined)[]} accounts */
export async function learnNames(accounts) {
  const unknown = [...new Set(accounts)].flatMap((account) =>
    account && !names.has(account) ? [account] : [],
  );
  for (let from = 0; from < unknown.length; from += AT_ONCE) {
    const asked = unknown.slice(from, from + AT_ONCE);
    const profiles = await get(
      `/profiles?${new URLSearchParams(asked.map((account) => ["account", account]))}`,
    );
    for (const account of asked) names.set(account, null);
    for (const profile of profiles) names.set(profile.account, profile.name);
  }
}

/** @param {Summary} game */
export const accountsOf = (game) => [
  game.host,
  ...[...game.seats, ...game.judges, ...game.invitations].map((each) => each.account),
];

/** @param {string} account */
export const nameOf = (account) => names.get(account) ?? account;

/** @param {Summary} game @param {number} seat */
export function seatName(game, seat) {
  const holder = game.seats[seat - 1];
  if (holder?.bot) return `Bot ${seat}`;
  return (holder?.account && names.get(holder.account)) || `Seat ${seat}`;
}

/** Keeps the rest of the profile, which another front end may have set. @param {string} account @param {string} name */
export async function rename(account, name) {
  const [before] = await get(`/profiles?${new URLSearchParams({ account })}`);
  const profile = await put("/me/profile", { name, about: before?.about, colour: before?.colour });
  names.set(account, profile.name);
}
