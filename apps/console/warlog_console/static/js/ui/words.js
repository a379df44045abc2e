/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} code */
export const spaced = (code) => code.replaceAll(/[_-]/g, " ");

/** @param {string} code */
export const titled = (code) => capitalised(spaced(code).replace(/\bai(?=s?\b)/, "AI"));

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** Any record in plain words, for those that have no wording of their own. @param {Json} value @returns {string} */
export function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const { type, ...fields } = value;
  const parts = Object.entries(fields)
    .filter(([, each]) => each !== null && each !== "" && each?.length !== 0)
    .map(
      ([name, each]) =>
        `${spaced(name)} ${typeof each === "object" ? `(${inWords(each)})` : inWords(each)}`,
    );
  return [type && titled(String(type)), parts.join(", ")].filter(Boolean).join(": ");
}

/** @param {Record<string, (record: Json) => string>} templates @returns {(record: Json) => string} */
export const byTemplates = (templates) => (record) =>
  Object.hasOwn(templates, record.type) ? templates[record.type](record) : inWords(record);

/** @param {Fault} fault */
export function faultText({ index, line, field, message }) {
  const place = typeof index === "number" ? `Order ${index + 1}` : line ? `Line ${line}` : field;
  return place ? `${place}: ${message}` : message;
}

/** @param {{round: number | null, phase: string | null, status: Status}} view */
export function momentOf({ round, phase, status }) {
  if (status !== "playing" || round === null) return titled(status);
  return phase ? `Round ${round} · ${spaced(phase)}` : `Round ${round}`;
}

/** @param {{title: string, game_type: string}} game */
export const titleOf = (game) => game.title || `${titled(game.game_type)} game`;
