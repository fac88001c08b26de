// Replays the numpy operations that a plate recorded, as planches/draw/graph.py wrote them.

// JSON has no NaN or infinity: they come as null, [1] and [-1].
const decoded = (entry) => (Array.isArray(entry) ? entry[0] / 0 : (entry ?? NaN));

function nested({ shape, data }) {
  if (!shape.length) return data[0];
  const size = product(shape.slice(1));
  return Array.from({ length: shape[0] }, (_, i) =>
    nested({ shape: shape.slice(1), data: data.slice(i * size, (i + 1) * size) }),
  );
}

// `get` returns the very same object for as long as a node's inputs do not change.
class Graph {
  constructor(nodes) {
    this.nodes = nodes;
    this.known = [];
    this.set({ input: {}, eased: {} });
  }

  set(state) {
    this.state = state;
    this.checked = [];
  }

  get(place) {
    if (this.checked[place]) return this.known[place];
    this.checked[place] = true;
    const [op, shape, places, option] = this.nodes[place];
    const before = this.known[place];
    if (!places) return (this.known[place] ??= { shape: op, data: shape.map(decoded) });
    const args = places.length ? places.map((arg) => this.get(arg)) : [this.state[op][option]];
    if (before?.args.every((arg, i) => arg === args[i])) return before;
    const data = places.length ? OPERATIONS[op](args, shape, option) : args;
    return (this.known[place] = { shape, data, args });
  }

  // Named columns as rows; a single value goes in every row, as does all that is `shared`.
  rows(columns, shared = {}) {
    const arrays = Object.entries(columns).map(([name, place]) => [name, this.get(place).data]);
    const length = Math.max(0, ...arrays.map(([, data]) => data.length));
    const rows = Array.from({ length }, () => ({ ...shared }));
    for (const [name, data] of arrays) for (let i = 0; i < length; i++) rows[i][name] = data[i] ?? data[0];
    return rows;
  }
}
