// Choosing and setting up a new game's mods.

import { get, post } from "../api/http.js";
import { button, filePicker, labelled, select, small } from "../ui/controls.js";
import { fill, h, hint, row, stack, wide } from "../ui/dom.js";
import { schemaForm } from "../ui/schema_form.js";
import { ModSession } from "./session.js";

/** @typedef {{name: string, element: Child, read: () => Promise<Json>}} Chosen */

/** @param {ModOffer} mod @returns {Chosen} */
function installed({ name, description, settings_schema }) {
  const field = schemaForm(settings_schema);
  return {
    name,
    element: [hint(description), field.element],
    read: async () => ({ name, settings: field.read() }),
  };
}

/** @param {Offer} offer @param {string} hash @param {string} title @returns {Promise<Chosen>} */
async function uploaded(offer, hash, title) {
  const name = title.slice(0, 64);
  const { hooks, description } = await get(`/game-types/${offer.name}/mods/${hash}`);
  const choice = { name, package: hash };
  if (!hooks.includes("Client_PresentConfigureUI"))
    return { name, element: hint(description), read: async () => choice };
  const session = new ModSession(name, {
    type: "form",
    game_type: offer.name,
    package: hash,
    mod: name,
  });
  const { windows } = await session.send({ type: "refresh" });
  if (!windows.length) await session.send({ type: "open", window: "configure" });
  const read = async () => {
    const { vetoed, alerts, settings, failure } = await session.send({ type: "save" });
    if (vetoed || failure)
      throw new Error(`${name}: ${alerts.join(" ") || "the mod did not save its settings."}`);
    return { ...choice, settings: settings ?? {} };
  };
  return { name, element: [hint(description), session.element], read };
}

/** @param {Offer} offer @param {File[]} files A zip, or all that is in a folder. */
async function upload(offer, files) {
  const [first] = files;
  const folder = new FormData();
  for (const file of files)
    folder.append("files", file, file.webkitRelativePath.replace(/^[^/]*\//, ""));
  const stored = await post(
    `/game-types/${offer.name}/mods`,
    first.webkitRelativePath ? folder : first,
  );
  return uploaded(
    offer,
    stored.package,
    first.webkitRelativePath.split("/")[0] || first.name.replace(/\.zip$/i, ""),
  );
}

/** @param {Offer} offer @returns {Promise<Choice[]>} */
async function makers(offer) {
  /** @type {Choice[]} */
  const builtIn = offer.mods.map((mod) => [() => installed(mod), mod.name]);
  if (!offer.takes_uploaded_mods) return builtIn;
  const [own, published] = await Promise.all([
    get(`/game-types/${offer.name}/mods`),
    get(`/game-types/${offer.name}/catalogue/mods?limit=100`),
  ]);
  return [
    ...builtIn,
    ...own.uploaded.map((/** @type {Json} */ mod) => [
      () => uploaded(offer, mod.package, mod.name ?? "Mod"),
      `${mod.name ?? mod.package.slice(0, 8)} (yours)`,
    ]),
    ...published.entries.map((/** @type {Json} */ { id, title }) => [
      () => uploaded(offer, id, title),
      `${title} (published)`,
    ]),
  ];
}

/** @param {Offer} offer */
export async function modPicker(offer) {
  /** @type {Map<string, {mod: Chosen, card: HTMLElement}>} */
  const chosen = new Map();
  const cards = stack();
  const show = () =>
    fill(
      cards,
      [...chosen.values()].map(({ card }) => card),
    );
  const add = (/** @type {Chosen} */ mod) => {
    const drop = small("✕", `Remove ${mod.name}`, () => chosen.delete(mod.name) && show());
    chosen.set(mod.name, {
      mod,
      card: h(
        "fieldset",
        { class: "stack" },
        row(wide(h("strong", {}, mod.name)), drop),
        mod.element,
      ),
    });
    show();
  };
  const take = async (/** @type {File[]} */ files) => add(await upload(offer, files));
  const known = select(await makers(offer));
  const element = stack(
    h(
      "div",
      { class: "fields" },
      known.element.length > 0 &&
        stack(
          labelled("Mod", known.element),
          row(button("Add mod", async () => add(await known.read()()))),
        ),
      offer.takes_uploaded_mods && [
        filePicker("Lua mod as a zip", take, { accept: ".zip" }),
        filePicker("Lua mod as a folder", take, { webkitdirectory: true }),
      ],
    ),
    cards,
  );
  return { element, read: () => Promise.all([...chosen.values()].map(({ mod }) => mod.read())) };
}
