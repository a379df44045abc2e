// What the console's own modules pass to each other.

type Child = Node | string | number | false | null | undefined | Child[];
type Match = import("../warlog_console/static/js/play/match.js").Match;
type Mods = import("../warlog_console/static/js/mods/game_mods.js").GameMods;
type Choice = [value: Json, label: string];
/** The values on offer for fields of a schema, by the field's name. */
type Suggestions = Record<string, Choice[]>;
interface Field {
  element: HTMLElement;
  read(): Json;
}

type RegionId = number | string;
interface Region {
  id: RegionId;
  name: string;
  x: number;
  y: number;
  outline?: string;
  neighbours: RegionId[];
}
/** `side` counts from 1; 0 is nobody's, and null is hidden. */
interface Look {
  side: number | null;
  text: string;
  description: string;
  sea?: boolean;
}
interface Arrow {
  from: RegionId;
  to: RegionId;
  text: string;
}

/** What is drawn over a position: a selection, and drafted or replayed orders. */
interface Overlay {
  selected?: RegionId | null;
  lit?: RegionId[];
  arrows?: Arrow[];
  notes?: Map<RegionId, string>;
  /** Where the map opens, if it is too large to be read whole. */
  home?: RegionId;
  /** A tank's planned course. */
  course?: number[][];
  /** Where in the arena something happened. */
  spot?: number[];
}

interface Stage {
  element: HTMLElement;
  show(state: Json, overlay?: Overlay): void;
  onPick?: (id: RegionId, isShifted: boolean) => void;
}

/** What it takes to put a game into words and pictures. */
interface Setting {
  summary: Summary;
  map: Json;
}

interface GameUi {
  blurb: string;
  usual: { seats: number; preset?: string };
  stage(setting: Setting): Stage;
  /** Redraws the stage and returns the controls for giving orders, each time that it is called. */
  controls(match: Match, stage: Stage, mods: Mods): () => Child;
  /** Puts an order or an event into words. */
  wording(setting: Setting): (record: Json) => string;
  /** The side whose colour and symbol a seat has, and what the seat is called in the game. */
  sideOf(seat: number, state: Json, setting: Setting): { side: number; role?: string };
  suggestions?(match: Match): Suggestions;
  /** Applies an event to a copy of the view before it, and says what to point at. */
  step?(state: Json, event: Json): Overlay;
  /** Sorts a draft, where lists have to follow the phases. */
  arrange?(orders: Json[]): Json[];
  details?(state: Json, setting: Setting): Child;
}
