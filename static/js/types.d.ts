// What Python hands to the script (planches/draw/bake.py), and the little that it asks of browsers and Vega.

/** One entry of an array. */
type Entry = number | string;
type Nested = Entry | Nested[];
/** Python has checked the type of each node's entries: numbers, or texts. */
type NdArray = { shape: number[]; data: any[] };
type Operation = (args: NdArray[], shape: number[], option: any) => Entry[];

/** An entry in JSON: NaN is null, and the infinities are [1] and [-1]. */
type Written = Entry | null | [number];
type GraphNode =
  | [shape: number[], entries: Written[] | string]
  | [operation: string, shape: number[], args: number[], option?: any];
/** Nodes by name, each as its place in the list. */
type Places = Record<string, number>;
/** A plate's inputs, by name. */
type State = Record<string, number>;
/** One mark's values, by channel. */
type Row = Record<string, any>;

type Scale = [from: number, to: number, start: number, length: number, log: boolean];
type Columns = [heading: string | number, place: number][];
/** One of `Panel`'s marks, or else "chart". */
type LayerPlan = { columns: Places; mark: string; style?: Row };
/** An Altair chart: its live data sets and parameters (`flags` are true or false), and its compiled spec if Vega must run it. */
type ChartPlan = LayerPlan & {
  spec: Row;
  vega?: Row;
  data: Record<string, Places>;
  params: Places;
  flags: string[];
  summaries: Record<string, string>;
};
/** A chart's fixed data set, by column if it is a plain table. */
type Packed = { columns?: Record<string, unknown[]>; whole?: unknown };
type HandlePlan = { name: string; label: string; at: number; back: number };

interface PanelPlan {
  title: number;
  size: [width: number, height: number];
  x: Scale;
  y: Scale;
  ticks: Record<"x" | "y", [values: number[], labels: string[], grid: boolean]>;
  datasets?: Record<string, Packed>;
  layers: Record<string, LayerPlan>;
  table: Columns;
  variants?: [when: number, table: Columns][];
  targets: { columns: Places; reach: number; hover: boolean }[];
  knobs?: Places;
  handles: HandlePlan[];
  map?: MapPlan;
  /** What differs in a wide panel's second drawing. */
  wide?: Partial<PanelPlan>;
  grips?: HandlePlan[];
}

/** How some points of a map are drawn, and their entry in its legend, if they have a name. */
type Look = { name: string; colour: string; shape: string; hollow: boolean; arrow: boolean; dashed: boolean };

/** What compute/charts/explorer/ hands over. Numbers are places of nodes. */
interface MapPlan {
  inputs: Record<"plane" | "colour" | "filter" | "pick" | "view", string>;
  points: Record<"x" | "y" | "look" | "circled" | "kept" | "name" | "cut", number>;
  bounds: number;
  titles: number;
  /** For each colouring. */
  looks: Look[][];
  centres: Places;
  ellipses: Places;
  circle: boolean;
  table: [heading: number, place: number][];
}

interface Payload {
  nodes: GraphNode[];
  values: Places;
  shown: Places;
  data: Places;
  panels: PanelPlan[];
  note?: string;
}

/** What redraws one layer of a panel. `running` is a drawing that is still under way. */
interface Layer {
  style?: Row;
  running?: Promise<void> | null;
  wake?(): Promise<void>;
  spec?(): Row;
  draw(rows: Row[]): unknown;
}

/** How a type of native input holds a number. */
interface Field {
  read(input: HTMLInputElement, opening: boolean): number;
  write(input: HTMLInputElement, value: number): void;
  accepts(input: HTMLInputElement, value: number): boolean;
}

type ShownTable = { title: string; headings: string[]; rows: Entry[][] };

interface VegaView {
  data(name: string, rows?: Row[]): Row[];
  signal(name: string, value?: unknown): unknown;
  runAsync(): Promise<VegaView>;
  finalize(): void;
}

interface Vega {
  View: new (dataflow: object, options: object) => VegaView;
  parse(spec: object, config: null, options: { ast: boolean }): object;
  expressionInterpreter: object;
}

interface Window {
  vega: Omit<Vega, "expressionInterpreter">;
  planchesVega: Vega;
}

interface Navigator {
  keyboard?: { lock?(keys: string[]): Promise<void> };
}

type Created<Tag> = Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : SVGElement;

/** `[numbers]` and `[words.script]` of the language's file in planches/locale/. */
declare var planchesLocale: {
  lang: string;
  numbers: Record<"decimal" | "group" | "minus" | "percent" | "times" | "missing" | "separator", string>;
  words: Record<string, string>;
};
