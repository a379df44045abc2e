// The parts of the public API that the console reads. `Json` belongs to a game type or a mod.

type Json = any;
type Status = "lobby" | "playing" | "paused" | "finished" | "cancelled";

interface Fault {
  rule: string;
  message: string;
  index?: number;
  line?: number;
  field?: string;
}
interface Problem {
  status: number;
  code: string;
  detail: string;
  faults?: Fault[];
}
interface SeatHolder {
  seat: number;
  account: string | null;
  offered_to: string | null;
  team: string | null;
  bot: boolean;
}
interface Office {
  name: string;
  sees_all?: boolean;
  rules?: boolean;
  votes?: boolean;
  breaks_ties?: boolean;
  overturns?: boolean;
}
interface ModInGame {
  name: string;
  settings: Json;
  package: string | null;
}
interface ModOffer {
  name: string;
  description: string;
  settings_schema: Json;
  message_schema: Json;
  order_schema: Json;
}

interface Offer {
  name: string;
  maps: string[];
  presets: Record<string, Json>;
  mods: ModOffer[];
  takes_uploaded_mods: boolean;
  schemas: Record<string, Json>;
  offices: Office[];
  documents: { name: string; formats: string[] }[];
}

interface Summary {
  id: string;
  game_type: string;
  title: string;
  status: Status;
  turn: number;
  host: string;
  seats: SeatHolder[];
  settings: Json;
  mods: ModInGame[];
  offices: Office[];
  judges: { account: string; office: string }[];
  takes_late_joins: boolean;
  private: boolean;
  invitations: { account: string }[];
}

interface GameCard {
  id: string;
  game_type: string;
  title: string;
  status: Status;
  round: number | null;
  host: string;
  seats: number;
  free_seats: number;
  players: SeatHolder[];
  awaited: number[];
  mods: string[];
}

interface Question {
  id: string;
  kind: string;
  text: string;
  details: Json;
  choices: Json[];
  default: Json;
  deadline_ms: number | null;
  by_vote: boolean;
  offices: string[];
  votes: { judge: string; decision: Json }[];
}

interface Ruling {
  id: string;
  turn: number;
  how: string;
  judge: string | null;
  reason: string;
  decision: Json;
  question_text: string | null;
  overturned_by: string | null;
}

interface View {
  seat: number | null;
  status: Status;
  turn: number;
  round: number | null;
  phase: string | null;
  awaited: { seat: number; committed: boolean; deadline_ms: number | null }[];
  deadline_ms: number | null;
  state: Json;
  orders: Json[] | null;
  mods: Record<string, { public: Json; own: Json }>;
  office: string | null;
  questions: Question[];
  live: { tick_ms: number } | null;
}

interface TurnReport {
  turn: number;
  events: Json[];
  mod_failures: Json[];
  view: View;
  rulings: Ruling[];
}
interface Standing {
  seat: number;
  rank: number;
  result: string;
  status: string;
  figures: Record<string, number>;
}
interface OrderCheck {
  ok: boolean;
  orders: Json[];
  understood: string[];
  faults: Fault[];
  warnings: Fault[];
}
interface ChatMessage {
  id: string;
  at_ms: number;
  author: string;
  channel: string;
  to: string[];
  text: string;
}

interface Replay {
  ok: boolean;
  error: { line: number | null; cause: string } | null;
  verification: {
    trust: string;
    records: number;
    turns: number;
    finished: boolean;
    notes: string[];
  } | null;
  game: Summary | null;
  map: Json;
  turns: { report: TurnReport; standings: Standing[] }[];
  next_turn: number | null;
}

interface Widget {
  id: string;
  type: string;
  children?: Widget[];
  text?: string;
  value?: Json;
  interactable?: boolean;
  color?: string;
  text_color?: string;
  center?: boolean;
  group?: string;
  placeholder?: string;
  character_limit?: number;
  whole_numbers?: boolean;
  slider_min?: number;
  slider_max?: number;
  preferred_width?: number;
  flexible_width?: number;
}

interface ModScreen {
  offers: string[];
  windows: { id: string; kind: string; root: Widget }[];
  questions: { id: string; message: string; options: { text: string }[] }[];
  wants_click: string[];
  highlighted: number[];
  waiting: { text: string }[];
  alerts: string[];
  draft: Json[] | null;
  vetoed: boolean;
  settings: Json;
  failure: Json;
}
