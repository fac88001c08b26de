import { parsed } from "../page/dom.js";
import { enableAddress } from "../plate/address.js";
import { adoptPlates, plates } from "../plate/plates.js";

// Once the other parts in this script have said what they add to a plate.
queueMicrotask(() => {
  // A plate that the address may set waits, so as not to undo what the reader has done.
  if (!location.search) adoptPlates();
  plates[0]?.wake();
});

// Later parts wait for the same promise, so they find every plate adopted and set.
parsed.then(() => {
  for (const plate of plates) plate.findReadouts();
  adoptPlates();
  enableAddress();
  addEventListener("beforeprint", () => plates.forEach((plate) => plate.rest()));
});
