import { get, post } from "../api/http.js";
import { randomText } from "../api/identity.js";
import { uiOf } from "../games/registry.js";
import { modPicker } from "../mods/picker.js";
import { filePicker, labelled, select } from "../ui/controls.js";
import { form } from "../ui/dialogs.js";
import { fill, h, hint, stack } from "../ui/dom.js";
import { schemaForm } from "../ui/schema_form.js";
import { complain, toast } from "../ui/toasts.js";
import { faultText, inWords, titled } from "../ui/words.js";

/** @param {Offer} offer */
async function mapPicker(offer) {
  const { entries } = await get(`/game-types/${offer.name}/catalogue/maps?limit=100`);
  /** @type {Choice[]} */
  const choices = [
    ...offer.maps.map((name) => [name, titled(name)]),
    ...entries.map((/** @type {Json} */ { id, title }) => [id, title]),
  ];
  const maps = select(choices);
  const upload = async (/** @type {File[]} */ files) => {
    const [map, companion] = files.toSorted(
      (one, other) => Number(/\.svg$/i.test(one.name)) - Number(/\.svg$/i.test(other.name)),
    );
    const body = new FormData();
    body.append("map", map);
    if (companion) body.append("companion", companion);
    const stored = await post(`/game-types/${offer.name}/maps`, body);
    choices.push([stored.map, map.name]);
    maps.element.append(h("option", { selected: true }, map.name));
    toast(
      [
        `${map.name}: ${inWords(stored.counts)}`,
        ...stored.warnings.slice(0, 5).map(faultText),
      ].join("\n"),
    );
  };
  return {
    element: [
      labelled("Map", maps.element),
      filePicker("Or a map file", upload, { multiple: true }),
    ],
    read: maps.read,
  };
}

/** @param {Offer} offer @param {string | undefined} usual */
function rulesPicker({ presets, schemas }, usual) {
  const preset = select(
    [
      [undefined, "Defaults"],
      ...Object.keys(presets).map((name) => /** @type {Choice} */ ([name, titled(name)])),
    ],
    usual,
  );
  const body = stack();
  /** @type {Field} */
  let settings;
  const show = () => {
    settings = schemaForm(schemas.settings, presets[preset.read()]);
    fill(body, settings.element);
  };
  preset.element.addEventListener("change", show);
  show();
  return {
    preset: labelled("Preset", preset.element),
    body,
    read: () => ({ preset: preset.read(), settings: settings.read() }),
  };
}

/** @param {string} name */
export async function newGamePage(name) {
  /** @type {Offer} */
  const offer = await get(`/game-types/${name}`);
  const { usual, blurb } = uiOf(name);
  const [map, mods] = await Promise.all([mapPicker(offer), modPicker(offer)]);
  const rules = rulesPicker(offer, usual.preset);
  const title = h("input", { maxlength: 80 });
  const seats = h("input", { type: "number", min: 1, required: true, value: usual.seats });
  const opponents = select([
    [true, "Bots: start at once"],
    [false, "People: open a lobby"],
  ]);
  const role = select([
    [true, "Play"],
    [false, offer.offices.length ? "Only judge" : "Only watch"],
  ]);
  const isPrivate = h("input", { type: "checkbox" });

  async function create() {
    const [plays, hasBots, count] = [role.read(), opponents.read(), seats.valueAsNumber];
    if (hasBots && !plays)
      throw new Error("Bots need a player. Play, or open a lobby and add them there.");
    const bots = hasBots ? Array.from({ length: count - 1 }, (_, at) => at + 2) : [];
    const terms = {
      game_type: name,
      title: title.value,
      seats: count,
      bots,
      private: isPrivate.checked,
      map: map.read(),
      ...rules.read(),
    };
    const { game } = await post("/games", { ...terms, mods: await mods.read() });
    // The game exists now, and its lobby is the place to mend what follows.
    try {
      if (plays) await post(`/games/${game}/join`, { entropy: randomText() });
      if (hasBots) await post(`/games/${game}/start`);
    } catch (error) {
      complain(error);
    }
    location.hash = `#/games/${game}`;
  }

  /** @param {string} heading @param {Child} content */
  const section = (heading, content) =>
    h("details", { class: "card" }, h("summary", {}, heading), content);
  const basics = h(
    "div",
    { class: "card fields" },
    labelled("Title", title),
    labelled("Seats", seats),
    labelled("Opponents", opponents.element),
    labelled("Your part", role.element),
    rules.preset,
    map.element,
    labelled("Private", isPrivate, "Only those whom you invite can find it."),
  );
  const hasMods = offer.mods.length > 0 || offer.takes_uploaded_mods;
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, `New ${name} game`),
    hint(blurb),
    form(
      [
        basics,
        section("Settings", [
          hint("What you leave untouched follows the preset, and any options in the map's file."),
          rules.body,
        ]),
        hasMods && section("Mods", mods.element),
      ],
      "Create the game",
      create,
    ),
  );
}
