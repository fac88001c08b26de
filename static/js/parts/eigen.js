import { EIGEN } from "../values/eigen.js";
import { OPERATIONS } from "../values/operations.js";

Object.assign(OPERATIONS, EIGEN);
