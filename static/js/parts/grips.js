import { enableGrips } from "../plate/grips.js";
import { onLoad } from "../plate/plate.js";

onLoad.push(enableGrips);
