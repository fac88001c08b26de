import { parsed } from "../page/dom.js";
import { enableTables } from "../page/tables.js";

parsed.then(() => enableTables(document));
