import { Chart, loadVega } from "../drawing/chart.js";
import { LAYERS } from "../drawing/panel.js";

LAYERS.chart = Chart;
// Starting Vega is a long task: it is done while the reader is still on the title.
loadVega();
