import { Chart } from "../drawing/chart.js";
import { LAYERS } from "../drawing/panel.js";

LAYERS.chart = Chart;
