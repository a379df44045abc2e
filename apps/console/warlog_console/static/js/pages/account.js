import { post, send } from "../api/http.js";
import { forget, identity, remember } from "../api/identity.js";
import { learnNames, nameOf, rename } from "../api/names.js";
import { button, labelled } from "../ui/controls.js";
import { ask, form } from "../ui/dialogs.js";
import { h, hint, row } from "../ui/dom.js";

export const nameInput = (value = "") =>
  h("input", {
    required: true,
    maxlength: 80,
    pattern: ".*\\S.*",
    autocomplete: "nickname",
    value,
  });

/** @param {() => unknown} onSignedIn */
export function signInPage(onSignedIn) {
  const name = nameInput();
  const token = h("input", {
    type: "password",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
    autocomplete: "off",
  });
  const asGuest = async () => {
    const guest = await post("/tokens");
    remember(guest);
    await rename(guest.account, name.value);
    onSignedIn();
  };
  const withToken = async () => {
    const typed = token.value.trim();
    const { account } = await (await send("GET", "/identity", undefined, typed)).json();
    remember({ token: typed, account });
    onSignedIn();
  };
  return h(
    "div",
    { class: "page narrow stack sign-in" },
    h("h1", {}, "Welcome to Warlog"),
    hint("War games with a referee that anyone can check."),
    h(
      "div",
      { class: "card" },
      form(
        labelled("Your name", name, "Only a server in local mode takes guests."),
        "Play as a guest",
        asGuest,
      ),
    ),
    h(
      "div",
      { class: "card" },
      form(
        labelled("Token or API key", token, "From your community's provider or operator."),
        "Sign in",
        withToken,
      ),
    ),
  );
}

/** @param {() => unknown} onChange */
export async function accountButton(onChange) {
  const account = identity()?.account;
  if (!account) return null;
  await learnNames([account]);
  const signOut = () =>
    ask(
      "Sign out",
      hint("A guest can come back to their games only with their token."),
      "Sign out",
      () => {
        forget();
        onChange();
      },
    );
  return button(
    nameOf(account),
    () => {
      const name = nameInput(nameOf(account));
      const id = h("input", { readonly: true, value: account });
      const token = h("input", { readonly: true, value: identity()?.token ?? "" });
      const fields = [
        labelled("Your name", name),
        labelled("Account", id, "A host needs this to appoint you."),
        h(
          "details",
          {},
          h("summary", {}, "Use this account elsewhere"),
          labelled(
            "Token",
            token,
            "Sign in with it on another device. Whoever has it can act as you.",
          ),
        ),
        row(button("Sign out…", signOut)),
      ];
      ask("Your account", fields, "Save", () => rename(account, name.value).then(onChange));
    },
    { class: "small" },
  );
}
