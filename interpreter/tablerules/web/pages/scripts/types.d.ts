// What the server sends. It leaves out whatever is empty: see tables/wire.py and host/overview.py.

type Side = "top" | "bottom" | "left" | "right";
/** A place, and the number of a card in it from 1. */
type Spot = [string, number | null];
type Values = [string, string][];
type Icon = { name: string; sign?: string; colour?: string; picture?: string };
type Words = (string | Icon)[];
type Corner = { name: string; text: string; icon?: Icon };
type Panel = {
  label?: string;
  title?: string;
  corners?: Corner[];
  type?: Words;
  text?: Words;
  icon?: Icon;
  picture?: string;
  colour?: string;
  side?: Side;
  pips?: number;
  wordy?: boolean;
  edges?: Icon[];
};
type Look = {
  label?: string;
  shape: "card" | "tile" | "token" | "die";
  panels: Panel[];
};
type Looks = Record<string, Look>;
type Piece = {
  look: string;
  handle?: number;
  origin?: string;
  tag?: string;
  values?: Values;
  areas?: Area[];
};
type Place = { id: string; key?: string; pieces?: Piece[]; side?: Side; at?: [number, number] };
type Area = {
  title: string;
  layout: "pile" | "row" | "hand" | "around" | "grid" | "hexagons" | "track" | "map";
  places: Place[];
  columns?: number;
  links?: [number, number][];
  side?: Side;
  colour?: string;
  picture?: string;
};
type Holding = { title?: string; areas?: Area[]; values?: Values; score?: number; team?: number };
type Scene = { shared?: Holding; seats: Holding[]; teams?: Holding[]; verdict?: string };
type Line = { kind: "move" | "reaction" | "note" | "detail"; text: string; seat?: number };
type Flight = [Spot, Spot, number];
type Pickable = {
  action: string;
  label: string;
  spots?: Spot[];
  player?: number;
  look?: string;
  remark?: string;
  warning?: string;
  refuses?: boolean;
  /** It only adds one card to a set. */
  member?: boolean;
  key?: string;
};
type Prompt = {
  options: Pickable[];
  actions?: Record<string, string>;
  barred?: { label: string; reason: string; spot?: Spot }[];
  begun?: string[];
  picked?: Spot[];
  stage?: string;
  secret?: boolean;
  /** A race lasts this many milliseconds. */
  limit?: number;
  offer?: string;
};
type Seat = { name: string; bot?: string; free?: boolean; away?: boolean };
type Vote = { seat: number; warning?: string; agreed?: number[] };
type Page = {
  title: string;
  about?: string;
  me?: number;
  invite: string;
  seats: Seat[];
  learning?: boolean;
  stuck?: boolean;
  /** These say where a bot has not played as its name says. */
  fallbacks?: string[];
  notes?: [string, string][];
  sequel?: string;
  scene?: Scene;
  looks?: Looks;
  log?: Line[];
  touched?: Spot[];
  flights?: Flight[];
  passing?: boolean;
  shows?: boolean;
  asked?: number[];
  waiting?: string;
  over?: boolean;
  racing?: boolean;
  fault?: boolean;
  vote?: Vote;
  unasked?: string[];
  prompt?: Prompt;
  turn?: string;
};
/** What a tab remembers through a reload: the key that it shows, and where. */
type Visit = { key: string; invite?: string };
type Score = { name: string; item?: string; points: number; working?: string; tie?: boolean };

type Setting = {
  name: string;
  label: string;
  value: string;
  text?: string;
  choices?: string[];
  number?: boolean;
  min?: number;
  max?: number;
};
type Description = {
  title: string;
  text: string;
  players: number;
  counts: number[];
  options: Setting[];
  bots: string[];
};
type Listing = {
  id: string;
  title: string;
  options?: string[];
  seats: Seat[];
  invite?: string;
  created: number;
  seconds: number;
  moves: number;
  result?: string;
  notes?: [number, string, string][];
  fallbacks?: string[];
  replay: string;
  problem?: string;
  /** The problem has details, which may tell secrets and so must be asked for. */
  details?: boolean;
  link?: string;
  code?: string;
  begun?: boolean;
  outdated?: boolean;
  learning?: boolean;
};
type HostPage = {
  games: { name: string; group: string }[];
  bots: string[];
  local: boolean;
  problems: string[];
  rulesets: { name: string; mark?: string; broken?: boolean; diagnostics?: string[] }[];
  tables: Listing[];
  played: Listing[];
};

type Rule = { name: string; text: string; outline: [depth: number, step: string][] };

/** The answer to a request, which has the parts that belong to that request. */
type Answer = Partial<Description> & {
  refused?: string;
  stale?: boolean;
  gain?: string;
  hint?: string;
  option?: number | null;
  rulebook?: { title: string; opening: string[]; sections: { title: string; blocks: Rule[] }[] };
  scores?: Score[][];
  log?: Line[];
  scene?: Scene;
  looks?: Looks;
  last?: number;
  table?: string;
  doubts?: string[];
  details?: string;
};
type Ask = (request: { do: string } & Record<string, unknown>) => Promise<Answer>;
