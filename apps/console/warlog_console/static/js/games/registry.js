import { h, stack } from "../ui/dom.js";
import { inWords } from "../ui/words.js";
import { arena } from "./arena/index.js";
import { campaign } from "./campaign/index.js";
import { conquest } from "./conquest/index.js";
import { nations } from "./nations/index.js";

/** A third party's game type is played through forms made from its schemas. @type {GameUi} */
const plain = {
  blurb: "A game type that this server has installed.",
  usual: { seats: 2 },
  stage() {
    const text = h("pre", { class: "stage scrolls card", tabindex: 0 });
    return {
      element: text,
      show: (state) => {
        text.textContent = JSON.stringify(state, null, 2);
      },
    };
  },
  controls: (match, stage) => () => {
    stage.show(match.view.state);
    return match.options && stack(h("h3", {}, "Your options"), inWords(match.options));
  },
  wording: () => inWords,
  sideOf: (seat) => ({ side: seat }),
};

/** @param {string} name @returns {GameUi} */
export const uiOf = (name) =>
  new Map(Object.entries({ conquest, nations, campaign, arena })).get(name) ?? plain;
