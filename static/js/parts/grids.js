import { CELL } from "../plate/cell.js";
import { FIELDS } from "../plate/controls.js";
import { enableGrids } from "../plate/grid.js";
import { onLoad } from "../plate/plate.js";

FIELDS.text = CELL;
onLoad.push(enableGrids);
