import { parsed } from "../page/dom.js";
import { enableSearch } from "../search/results.js";

parsed.then(enableSearch);
