// Replays the numpy operations that a plate recorded, as planches/draw/graph.py wrote them.

import { OPERATIONS } from "./operations.js";

/**
 * JSON has no NaN or infinity: they come as null, [1] and [-1].
 * @param {Written} entry
 */
const decoded = (entry) => (Array.isArray(entry) ? entry[0] / 0 : (entry ?? NaN));

/** @type {(entries: Written[] | string, shape: number[]) => Entry[]} A map's part brings `unpack`. */
const entriesOf = (entries, shape) => (Array.isArray(entries) ? entries.map(decoded) : OPERATIONS.unpack([], shape, entries));

/**
 * The inputs that a node reads: one, or each cell of a grid.
 * @param {string} name
 * @param {number[]} shape
 */
const namesOf = (name, shape) =>
  shape.reduce((names, length) => names.flatMap((own) => Array.from({ length }, (_, i) => `${own}-${i}`)), [name]);

// `get` returns the very same object for as long as a node's inputs do not change.
export class Graph {
  /** @param {GraphNode[]} nodes */
  constructor(nodes) {
    this.nodes = nodes;
    /** @type {(NdArray & {args?: unknown[]})[]} */
    this.known = [];
    /** @type {string[][]} */
    this.names = [];
    /** @type {boolean[]} */
    this.checked = [];
    /** @type {Record<string, State>} */
    this.state = { input: {}, eased: {} };
  }

  /** @param {Record<string, State>} state */
  set(state) {
    this.state = state;
    this.checked = [];
  }

  /**
   * @param {number} place
   * @returns {NdArray}
   */
  get(place) {
    if (this.checked[place]) return this.known[place];
    this.checked[place] = true;
    const node = this.nodes[place];
    if (node.length === 2) return (this.known[place] ??= { shape: node[0], data: entriesOf(node[1], node[0]) });
    const [op, shape, places, option] = node;
    const before = this.known[place];
    const arrays = places.map((arg) => this.get(arg));
    const args = places.length ? arrays : (this.names[place] ??= namesOf(option, shape)).map((name) => this.state[op][name]);
    if (before?.args?.every((arg, i) => arg === args[i])) return before;
    const data = places.length ? OPERATIONS[op](arrays, shape, option) : args;
    this.known[place] = { shape, data, args };
    return this.known[place];
  }

  /**
   * Named columns as rows; a single value goes in every row, as does all that is `shared`.
   * @param {Places | number[]} columns
   * @param {Row} shared
   * @returns {Row[]}
   */
  rows(columns, shared = {}) {
    const arrays = Object.entries(columns).map(([name, place]) => ({ name, data: this.get(place).data }));
    const length = Math.max(0, ...arrays.map(({ data }) => data.length));
    /**
     * @param {Places | number[]} Array.from({ length }, ()
     * @returns {Row[]}
     */
    const rows = Array.from({ length }, () => ({ ...shared }));
    for (const { name, data } of arrays) for (let i = 0; i < length; i++) rows[i][name] = data[i] ?? data[0];
    return rows;
  }
}
