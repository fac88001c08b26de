import { enableMenu, enableTheme } from "../page/masthead.js";

enableTheme();
enableMenu();
