import { enablePicking } from "../plate/picking.js";
import { onLoad } from "../plate/plate.js";

onLoad.push((plate) => plate.drawings.forEach((panel) => enablePicking(plate, panel)));
