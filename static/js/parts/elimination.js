import { ELIMINATION } from "../values/elimination.js";
import { OPERATIONS } from "../values/operations.js";

Object.assign(OPERATIONS, ELIMINATION);
