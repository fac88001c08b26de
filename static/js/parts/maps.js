import { enableGestures } from "../map/gestures.js";
import { Explorer } from "../map/map.js";
import { enableSearch } from "../map/search.js";
import { unpack } from "../map/unpack.js";
import { onLoad } from "../plate/plate.js";
import { OPERATIONS } from "../values/operations.js";

OPERATIONS.unpack = (_, __, packed) => unpack(packed);

onLoad.push((plate) => {
  const [panel] = plate.panels;
  if (!panel?.plan.map) return;
  const map = new Explorer(plate, panel, panel.plan.map);
  enableGestures(map);
  enableSearch(map);
});
