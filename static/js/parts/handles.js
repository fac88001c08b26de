import { enableHandles } from "../plate/handle.js";
import { onLoad } from "../plate/plate.js";

onLoad.push(enableHandles);
