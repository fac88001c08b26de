import compat from "eslint-plugin-compat";

// Holds a script to the browsers of package.json. tests/compat/check.js applies it to built pages too.
export const compatibility = {
  // The last edition whose syntax Safari 16.0 reads, but for lookbehinds and static blocks.
  languageOptions: { ecmaVersion: 2022 },
  plugins: { compat },
  rules: { "compat/compat": "error" },
  // Without full screen, a projected plate fills the window.
  settings: { polyfills: ["document.fullscreenElement", "document.exitFullscreen"] },
};

export default [{ files: ["static/js/**/*.js"], ...compatibility }];
