// An ESLint rule for what eslint-plugin-compat cannot see: built-ins, and members of any object.
import { byName, tooNew, under } from "./support.js";

const MEMBERS = byName([...under("api"), ...under("javascript.builtins")]);
const ITERATORS = ["entries", "keys", "matchAll", "values"];
const PATTERNS = {
  lookbehind_assertion: /(?<!\\)\(\?<[=!]/,
  modifier: /(?<!\\)\(\?[ims-]+:/,
};

const named = (node) => (node.type === "MemberExpression" && !node.computed ? node.property.name : "");

export const tooNewRule = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const report = (node, ...paths) => tooNew(paths).forEach((message) => context.report({ node, message }));
    const pattern = (node, text) => {
      for (const [name, syntax] of Object.entries(PATTERNS)) {
        if (syntax.test(text)) report(node, `javascript.regular_expressions.${name}`);
      }
    };
    const [own, asked, members] = [new Set(), new Set(), []];
    return {
      "Literal[regex]": (node) => pattern(node, node.regex.pattern),
      "[callee.name='RegExp']": (node) => pattern(node, context.sourceCode.getText(node)),
      StaticBlock: (node) => report(node, "javascript.classes.static.initialization_blocks"),
      ":matches(ObjectExpression, ClassBody) > [key.name]": (node) => own.add(node.key.name),
      "AssignmentExpression > .left[property.name=/^[a-z]+$/]": (node) => own.add(named(node)),
      "UnaryExpression[operator='typeof'] > Identifier": (node) => asked.add(node.name),
      "MemberExpression[computed=false]": (node) => members.push(node),
      "Program:exit"() {
        const globals = new Set(context.sourceCode.scopeManager.globalScope.through.map((r) => r.identifier));
        for (const node of globals) {
          const { name } = node;
          if (asked.has(name)) continue;
          report(node, `api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`);
        }
        for (const node of members) {
          const { object, parent } = node;
          const name = named(node);
          // `x.novelty?.()` and `navigator.novelty?.x` ask first.
          if (node.optional && object.object?.name === "navigator") continue;
          if (parent.optional && (parent.callee ?? parent.object) === node) continue;
          const global = globals.has(object) ? object.name : object.object?.name === "window" && named(object);
          if (/^[A-Z]/.test(global || "")) {
            report(node, `javascript.builtins.${global}.${name}`, `api.${global}.${name}_static`);
          } else if (named(object) === "style") {
            report(node, `css.properties.${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
          } else if (object.callee && ITERATORS.includes(named(object.callee)) && !object.arguments.length) {
            report(node, `javascript.builtins.Iterator.${name}`);
          } else if (!own.has(name) && (parent.callee === node || /[A-Z]/.test(name))) {
            // Without types, a name tells. One plain word that is only read is likelier to be data.
            report(node, ...(MEMBERS.get(name) ?? []));
          }
        }
      },
    };
  },
};
