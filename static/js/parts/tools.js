import { parsed } from "../page/dom.js";
import { plates } from "../plate/plates.js";
import { enableProjector } from "../tools/projector.js";
import { enableTools } from "../tools/tools.js";

parsed.then(() => {
  enableProjector();
  plates.forEach(enableTools);
});
