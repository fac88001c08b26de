import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// Holds a script to the browsers of package.json. tests/compat/check.js applies it to built pages too.
export const compatibility = {
  // The last edition whose syntax Safari 16.0 reads, but for lookbehinds and static blocks.
  languageOptions: { ecmaVersion: 2022 },
  plugins: { compat },
  rules: { "compat/compat": "error" },
  // Without full screen, a projected plate fills the window. The keyboard is only locked where it can be.
  settings: { polyfills: ["document.fullscreenElement", "document.exitFullscreen", "navigator.keyboard"] },
};

const STRICTER = `array-callback-return eqeqeq no-duplicate-imports no-else-return no-eval no-implied-eval no-lonely-if
  no-self-compare no-shadow no-template-curly-in-string no-throw-literal no-unneeded-ternary no-useless-concat
  no-useless-return no-var object-shorthand prefer-const prefer-object-has-own`.split(/\s+/);

export default [
  js.configs.recommended,
  { rules: Object.fromEntries(STRICTER.map((rule) => [rule, "error"])) },
  { files: ["*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["static/js/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExportNamedDeclaration > [kind='let'], ExportNamedDeclaration[source=null] > ExportSpecifier",
          message: "Export a const, a function or a class, where it is declared: other parts get a copy of the name.",
        },
      ],
    },
  },
  { files: ["static/js/**/*.js"], ...compatibility },
];
