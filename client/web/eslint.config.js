import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";

/** The page's folders, from the top down. Each may import only those after it. */
const LAYERS = ["playground", "screens", "games", "views", "app"];

const layerRules = LAYERS.slice(1).map((layer, index) => ({
  files: [`**/dinotable_web/${layer}/**`],
  // main.js starts the page, and so may import its screens.
  ignores: ["**/app/main.js"],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: LAYERS.slice(0, index + 1).map((above) => ({
          group: [`**/${above}/**`],
          message: `${layer}/ lies below ${above}/, and may not import it.`,
        })),
      },
    ],
  },
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "What users type stays text: build elements with h().",
        })),
      ],
    },
  },
  {
    files: ["**/dinotable_web/**"],
    plugins: { "import-x": importX },
    settings: { "import-x/resolver-next": [createNodeResolver()] },
    // An import that cannot be resolved would hide a cycle.
    rules: { "import-x/no-cycle": "error", "import-x/no-unresolved": "error" },
  },
  ...layerRules,
  {
    files: ["**/dinotable_web/{screens,games,views}/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            ":matches(Program, ExportNamedDeclaration) > VariableDeclaration[kind!='const']",
          message: "Keep state in a Store, which draws the page when it changes.",
        },
      ],
    },
  },
  { files: ["**/test/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
