// Follows Vega's own build, which defines `vega`. Specs come compiled, so a page needs no Vega-Lite.

import { expressionInterpreter } from "vega-interpreter";

window.planchesVega = { ...window.vega, expressionInterpreter };
