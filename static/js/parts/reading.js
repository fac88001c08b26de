import { enableAnchors } from "../page/anchors.js";
import { parsed } from "../page/dom.js";
import { enablePreviews } from "../page/previews.js";
import { enableContents, enablePredictions, enablePrinting, enableTerms } from "../page/reading.js";

parsed.then(() => {
  enableContents();
  enableTerms();
  enablePredictions();
  enablePreviews();
  enablePrinting();
  enableAnchors();
});
