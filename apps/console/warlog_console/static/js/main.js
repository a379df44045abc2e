import { ProblemError } from "./api/http.js";
import { forget, identity } from "./api/identity.js";
import { accountButton, signInPage } from "./pages/account.js";
import { gamePage } from "./pages/game.js";
import { homePage } from "./pages/home.js";
import { invitationPage } from "./pages/invitation.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { newGamePage } from "./pages/new_game.js";
import { gameReplayPage, logFilePage } from "./pages/replay.js";
import { button } from "./ui/controls.js";
import { fill, h, hint } from "./ui/dom.js";
import { messageOf, toasts } from "./ui/toasts.js";

/** @type {[RegExp, (name: string, signal: AbortSignal) => Promise<HTMLElement>][]} */
const ROUTES = [
  [/^\/?$/, homePage],
  [/^\/new\/([\w-]+)$/, newGamePage],
  [/^\/games\/([\w-]+)$/, gamePage],
  [/^\/games\/([\w-]+)\/replay$/, gameReplayPage],
  [/^\/logs$/, logFilePage],
  [/^\/ratings(?:\/([\w-]+))?$/, leaderboardPage],
  [/^\/invitations\/(.+)$/, invitationPage],
];

/** The API shows these to anybody, as far as the game is open. */
const FOR_ANYBODY = new Set(
  /** @type {unknown[]} */ ([gamePage, gameReplayPage, leaderboardPage, invitationPage]),
);

const account = h("span");
const main = h("main", { tabindex: -1 });
let leaving = new AbortController();

/** @param {string} text */
const deadEnd = (text) =>
  h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, "This page cannot be shown"),
    h("p", { role: "alert" }, text),
    h("a", { href: "#/" }, "Back to the games"),
  );

/** @param {string} path @param {AbortSignal} signal */
async function pageAt(path, signal) {
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) return deadEnd("There is nothing at this address.");
  const [pattern, page] = route;
  if (!identity() && !FOR_ANYBODY.has(page)) return signInPage(navigate);
  try {
    return await page(decodeURIComponent(pattern.exec(path)?.[1] ?? ""), signal);
  } catch (error) {
    if (error instanceof TypeError) console.error(error);
    const status = error instanceof ProblemError ? error.status : 0;
    if (status !== 401 && (status !== 403 || identity())) return deadEnd(messageOf(error));
    forget();
    return signInPage(navigate);
  }
}

async function navigate() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(main, h("div", { class: "page" }, hint("Loading…")));
  const page = await pageAt(location.hash.slice(1), signal);
  const own = await accountButton(navigate).catch(() => null);
  if (signal.aborted) return;
  fill(main, page);
  const signIn = () => {
    leaving.abort();
    fill(main, signInPage(navigate));
    fill(account);
  };
  const isWatching = !identity() && !page.classList.contains("sign-in");
  fill(account, isWatching ? button("Sign in", signIn, { class: "small" }) : own);
  document.title = `${main.querySelector("h1")?.textContent} · Warlog`;
  main.focus({ preventScroll: true });
}

const links = Object.entries({ "#/": "Games", "#/logs": "Replay a log", "#/ratings": "Ratings" });
document.body.append(
  h(
    "header",
    { class: "masthead" },
    h(
      "span",
      { class: "brand" },
      h("img", { src: "/console/icon.svg", alt: "", width: 26, height: 26 }),
      h("span", {}, "Warlog"),
    ),
    h(
      "nav",
      { class: "grow" },
      links.map(([href, text]) => h("a", { href }, text)),
    ),
    account,
  ),
  main,
  toasts,
);
addEventListener("hashchange", navigate);
navigate();
